package judge

import "io/fs"

// private is true of all in the temporary folder, since Windows gives each user their own.
func private(fs.FileInfo) bool { return true }
