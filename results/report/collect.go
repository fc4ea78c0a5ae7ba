package report

// where returns the items that meet a condition.
func where[T any](items []T, condition func(T) bool) (kept []T) {
	for _, item := range items {
		if condition(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// groups gathers items by a key, and keeps the keys in the order in which they came.
type groups[T any] struct {
	keys    []string
	members map[string][]T
}

func newGroups[T any]() *groups[T] { return &groups[T]{members: map[string][]T{}} }

func (g *groups[T]) add(key string, item T) {
	if g.members[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.members[key] = append(g.members[key], item)
}
