const PATHS = {
  queen: "M3 8l4.5 4L12 4l4.5 8L21 8l-2 9H5zM5 18.5h14V21H5z",
  star: "M12 2l3 6.6 7.2.8-5.4 4.9 1.5 7.1L12 17.8l-6.3 3.6 1.5-7.1L1.8 9.4 9 8.6z",
  cross: "M7 7l10 10M17 7L7 17",
};

/** A mark on a board. With `hollow` it is an outline, so that it differs by more than color. */
export function Icon({ name, hollow }: { name: keyof typeof PATHS; hollow?: boolean }) {
  return (
    <svg class={`icon ${name} ${hollow ? "hollow" : ""}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
