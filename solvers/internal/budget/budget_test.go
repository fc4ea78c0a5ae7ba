package budget

import (
	"errors"
	"testing"
)

func TestAStopEndsOnlyTheInnerSearch(t *testing.T) {
	b := New(10)
	moves, err := b.Run(t.Context(), func() (int, error) {
		_, err := b.Try(func() (int, error) {
			Resize(&b, new([]byte), 11)
			return 1, nil
		})
		if !errors.Is(err, ErrMemory) {
			t.Errorf("the inner search has the error %v, want that of the memory limit", err)
		}
		return 2, nil
	})
	if moves != 2 || err != nil {
		t.Errorf("the outer search gives %d, %v; want 2", moves, err)
	}
}

func TestACrashIsNoError(t *testing.T) {
	defer func() {
		if got := recover(); got != "crash" {
			t.Errorf("recovered %v, want the search's own panic", got)
		}
	}()
	b := New(10)
	_, _ = b.Run(t.Context(), func() (int, error) { panic("crash") })
}
