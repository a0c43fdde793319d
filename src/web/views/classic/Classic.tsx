export function Classic() {
  return null;
}
