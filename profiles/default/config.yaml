# Not `code`: every rule has a hash of its own code as a param, which also sees the library and ignores reinstalls.
rerun-triggers: [mtime, params, input, software-env]
rerun-incomplete: true
