package solution

// KeymazeSolve is the driver's way in.
func KeymazeSolve(grid []string) int { return int(shortestPathAllKeys(grid)) }
