package impact

import (
	"fmt"
	"strings"

	"github.com/willrun/willrun/internal/cli/capacity"
	"github.com/willrun/willrun/internal/cli/why"
	"github.com/willrun/willrun/internal/diag"
)

// Text formats the report for people. Workloads that fare alike share their lines.
func (r Report) Text() string {
	var alike []Answer
	names, changes := map[Answer][]string{}, 0
	for _, a := range r.Objects {
		name := a.Name
		if a.Name = ""; names[a] == nil {
			alike = append(alike, a)
		}
		names[a] = append(names[a], name)
		if a.Before != a.After {
			changes++
		}
	}
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(diag.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, a := range alike {
		if list := names[a]; len(list) == 1 {
			line("%s %s/%s: %s", a.Kind, a.Namespace, list[0], a.change())
		} else {
			line("%s in %s (%s): %s", diag.Count(len(list), a.Kind), a.Namespace, diag.List(list), a.change())
		}
		line("  = %s", a.Reason)
	}
	line("The verdict changes for %d of %s.", changes, diag.Count(r.Judged, "workload"))
	if len(r.Ignored) > 0 {
		line("Ignored: the change to %s. To judge a changed workload, use willrun check.", diag.List(r.Ignored))
	}
	return strings.Join(append([]string{text.String()}, capacity.Footnotes(nil, r.NotKnown, r.Time)...), "\n")
}

func (a Answer) change() string {
	text := a.Before.String() + " -> " + a.After.String()
	switch {
	case a.Evicted > 0:
		return text + ", after it loses " + diag.Count(a.Evicted, "pod")
	case a.State == why.Running:
		return text + ", once it has to start again"
	}
	return text
}
