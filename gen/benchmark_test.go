package gen

import "testing"

func BenchmarkAt(b *testing.B) {
	run := func(name string, spec Spec) {
		b.Run(name, func(b *testing.B) {
			g := mustNew(b, spec)
			b.ReportAllocs()
			for i := int64(0); b.Loop(); i++ {
				if _, err := g.At(b.Context(), i%12_000_000); err != nil { // the listing below has no more
					b.Fatal(err)
				}
			}
		})
	}
	run("default", Spec{})
	run("mix-30x30", Spec{Rows: exactly(30), Cols: exactly(30), Keys: exactly(6)})
	for _, f := range Families() {
		run(f.Name+"-30x30", sized(f.Name, 30, 30, 6))
	}
	run("scatter-10x10", sized("scatter", 10, 10, 4))
	run("mended-30x30", sized("scatter", 30, 30, 6).with(func(s *Spec) { s.Walls, s.Solvable = new(0.4), Yes }))
	run("min-steps-2500", Spec{MinSteps: 2500})
	run("aoc", Spec{Preset: "aoc"})
	run("exhaustive-3x4", Spec{Exhaustive: true, Rows: exactly(3), Cols: exactly(4), Keys: exactly(2)})
	run("mix-2048x2048", Spec{Rows: exactly(2048), Cols: exactly(2048), Keys: exactly(26)})
}
