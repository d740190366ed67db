package webhook

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSlowWorkIsAllowedBeforeTheServerGivesUp(t *testing.T) {
	small := sample(t)
	large := bytes.Replace(small, []byte(`"parallelism"`),
		[]byte(`"padding":"`+strings.Repeat("x", largeObjectBytes)+`","parallelism"`), 1)
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		handler := decider(func(_ context.Context, r *request) (*response, error) {
			if len(r.Object) > largeObjectBytes {
				started.Add(1)
				time.Sleep(time.Minute)
			}
			return &response{Allowed: false}, nil
		}).inTime()
		want := []string{"willrun did not check this request, as that would take too long"}
		for range 3 {
			start := time.Now()
			answer := post(t, handler, large)
			if took := time.Since(start); !answer.Allowed || !slices.Equal(answer.Warnings, want) || took >= 3*time.Second {
				t.Errorf("after %s: %v", took, answer)
			}
		}
		if post(t, handler, small).Allowed {
			t.Error("a usual request was not judged beside the large one")
		}
		if started.Load() != 1 {
			t.Errorf("%d large requests were worked on at once", started.Load())
		}
		time.Sleep(time.Minute)
		post(t, handler, large)
		if started.Load() != 2 {
			t.Error("the first large request did not give up its turn")
		}
		time.Sleep(time.Minute)
	})
}
