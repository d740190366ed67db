package webhook

import (
	"context"
	"errors"
	"net/http"
	"time"
)

var errTooSlow = errors.New("that would take too long")

// timeToAnswer leaves a margin of the time that the API server says it waits.
func timeToAnswer(r *http.Request) time.Duration {
	timeout, err := time.ParseDuration(r.URL.Query().Get("timeout"))
	if err != nil {
		timeout = 10 * time.Second // The default of timeoutSeconds.
	}
	return timeout - min(timeout/4, time.Second)
}

// largeObjectBytes is many times the size of a usual workload.
const largeObjectBytes = 128 << 10

// inTime gives up at the context's deadline. The work cannot be interrupted, so large objects take turns,
// and each keeps its turn to its end. Together they then use one core, and hold up no usual request.
func (decide decider) inTime() decider {
	turn := make(chan struct{}, 1)
	return func(ctx context.Context, r *request) (*response, error) {
		isLarge := len(r.Object) > largeObjectBytes
		if isLarge {
			select {
			case turn <- struct{}{}:
			case <-ctx.Done():
				return nil, errTooSlow
			}
		}
		var answer *response
		done := make(chan error, 1)
		go func() {
			var err error
			answer, err = decide.recovering(ctx, r)
			if isLarge {
				<-turn
			}
			done <- err
		}()
		select {
		case err := <-done:
			return answer, err
		case <-ctx.Done():
			return nil, errTooSlow
		}
	}
}
