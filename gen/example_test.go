package gen_test

import (
	"context"
	"fmt"
	"log"

	"github.com/keymaze/keymaze/gen"
)

func Example() {
	g, err := gen.New(gen.Spec{
		Seed:     1,
		Families: []string{"rooms"},
		Rows:     &gen.Range{Min: 5, Max: 5},
		Cols:     &gen.Range{Min: 14, Max: 14},
		Keys:     &gen.Range{Min: 3, Max: 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	c, err := g.At(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.ID)
	fmt.Println(c.Puzzle)
	// Output:
	// g1-rooms-5x14-k3-v32rcb43us
	// c.#.....#..#..
	// .....#..#..#..
	// .#####B###b##A
	// ..#..a.@#..#..
	// ..#..#.....C..
}
