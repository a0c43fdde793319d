std = "lua54"
max_line_length = 100

files["spec"] = { std = "+busted" }
-- Type stubs declare arguments and have no bodies.
files["lua/types"] = { unused = false, unused_args = false }
