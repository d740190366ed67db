package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyWhenSlowAndThenGoes(t *testing.T) {
	for took, want := range map[time.Duration]string{
		900 * time.Millisecond:  "",
		1100 * time.Millisecond: "\r\x1b[Kreading the cluster: 1500 objects\r\x1b[K",
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			stop := showProgress(&out, time.Second, func() string { return "reading the cluster: 1500 objects" })
			time.Sleep(took)
			if stop(); out.String() != want {
				t.Errorf("after %s: got %q, want %q", took, out.String(), want)
			}
		})
	}
}
