package parallel

import (
	"slices"
	"testing"
)

func TestForEach_RunsEachTaskOnce(t *testing.T) {
	for _, taskCount := range []int{0, 1, 1000} {
		callCounts := make([]int, taskCount)
		ForEach(taskCount, func(index int) { callCounts[index]++ })
		if !slices.Equal(callCounts, slices.Repeat([]int{1}, taskCount)) {
			t.Errorf("call counts of %d tasks = %v, expected 1 for each", taskCount, callCounts)
		}
	}
}
