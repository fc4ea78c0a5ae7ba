package frontier

// A Team is a state in its most general form: a place for each robot, and the keys.
type Team struct {
	At   [4]int32 // each below 1<<24
	Keys uint32
}

// Pack returns the team as a State.
func (t Team) Pack() State {
	return State{
		Lo: uint64(t.At[0]) | uint64(t.At[1])<<24 | uint64(t.Keys&0xffff)<<48,
		Hi: uint64(t.At[2]) | uint64(t.At[3])<<24 | uint64(t.Keys>>16)<<48,
	}
}

// Team is the inverse of [Team.Pack].
func (s State) Team() Team {
	const place = 1<<24 - 1
	return Team{
		At:   [4]int32{int32(s.Lo & place), int32(s.Lo >> 24 & place), int32(s.Hi & place), int32(s.Hi >> 24 & place)},
		Keys: uint32(s.Lo>>48 | s.Hi>>48<<16),
	}
}
