package solvers

import (
	"math/rand/v2"
	"testing"

	"github.com/keymaze/keymaze/solvers/internal/padded"
	"github.com/keymaze/keymaze/solvers/internal/testgrid"
)

func TestQuickestMethod(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 0))
	for _, test := range []struct {
		terrain string
		side    int
		pieces  string
		want    method
	}{
		{"open", 200, testgrid.Pieces(1), byBFS},
		{"maze", 200, testgrid.Pieces(1), byAStar},
		{"open", 200, "@" + testgrid.Pieces(1), byAStar},
		{"open", 40, testgrid.Pieces(6), byBitBFS},
		{"maze", 40, testgrid.Pieces(6), byAStar},
		{"open", 40, testgrid.Pieces(20), byAStar},
	} {
		p := testgrid.New(rng, test.terrain, test.side, test.side, test.pieces)
		if got := quickestMethod(p, padded.ShapeOf(p)); got != test.want {
			t.Errorf("%+v: got method %d", test, got)
		}
	}
}
