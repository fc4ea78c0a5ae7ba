package puzzle

import "strconv"

// A Case is a puzzle as a corpus holds it. Only Puzzle is required.
type Case struct {
	Puzzle Puzzle
	ID     string
	Family string

	// Answer is the answer that the corpus states, if Stated is true. It may be wrong.
	Answer int
	Stated bool

	// File and Line say where the puzzle begins, if it was read from a file.
	File string
	Line int
}

// Name returns the id, or FILE:LINE for a case that has none, or "" for a case that has neither.
func (c Case) Name() string {
	if c.ID != "" || c.File == "" {
		return c.ID
	}
	return c.File + ":" + strconv.Itoa(c.Line)
}
