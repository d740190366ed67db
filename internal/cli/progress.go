package cli

import (
	"fmt"
	"io"
	"time"
)

// progress tells a person who is kept waiting how far the work has come. It prints nothing but to a terminal.
func progress(out io.Writer, status func() string) (stop func()) {
	if !isTerminal(out) {
		return func() {}
	}
	return showProgress(out, time.Second, status)
}

// showProgress keeps a status on one line, from delay on. The function that it returns takes the line away.
func showProgress(out io.Writer, delay time.Duration, status func() string) (stop func()) {
	const wipe = "\r\x1b[K"
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for shown := false; ; shown, delay = true, 200*time.Millisecond {
			select {
			case <-time.After(delay):
				fmt.Fprint(out, wipe+status())
			case <-stopping:
				if shown {
					fmt.Fprint(out, wipe)
				}
				return
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
