package fit

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/willrun/willrun/internal/diag"
)

// Text formats the answer as a table.
func (a *Answer) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", diag.Printable(a.Model), strings.Join(a.facts(), ", "))
	fmt.Fprintf(&out, "The model's dimensions are from %s.\n\n", diag.Printable(a.Source))
	if len(a.GPUs) == 0 {
		return out.String() + "The cluster has no GPUs.\n"
	}
	var rows strings.Builder
	table := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
	header := []string{"GPU", "MEMORY", "FEWEST GPUS", "LONGEST CONTEXT", "GPUS FOR FULL CONTEXT"}
	if a.hasCluster {
		header = append(header, "FEWEST AVAILABLE")
	}
	fmt.Fprintln(table, strings.Join(header, "\t"))
	var remarks []string
	for _, gpu := range a.GPUs {
		name := diag.Printable(gpu.Name)
		cells := []string{name, "-", gpu.Fewest.text(), "-", gpu.WholeContext.text(), "-"}
		if gpu.Memory > 0 {
			cells[1] = fmt.Sprintf("%.1f GiB", gpu.Memory)
		}
		if gpu.Fewest != nil {
			if cells[5] = string(gpu.Fewest.Free); gpu.Fewest.LongestContext > 0 {
				cells[3] = strconv.FormatInt(gpu.Fewest.LongestContext, 10)
			}
		} else {
			remarks = append(remarks, name+": "+gpu.Reason+".\n")
		}
		if gpu.NearEdge > 0 {
			cells[2] += fmt.Sprintf(", perhaps %d", gpu.NearEdge)
		}
		fmt.Fprintln(table, strings.Join(cells[:len(header)], "\t"))
	}
	_ = table.Flush() // A Builder takes all.
	fmt.Fprintf(&out, "%s\n%s", &rows, strings.Join(remarks, ""))
	fmt.Fprintf(&out, "This is for vLLM at %.0f%% of each GPU, with 2 to 8 GiB of overhead", 100*a.Share)
	if a.Length == 0 {
		return out.String() + ". Only the weights are known, and a KV cache needs more.\n"
	}
	return out.String() + fmt.Sprintf(" and one request of at least %d tokens.\n", a.Length)
}

func (a *Answer) facts() (facts []string) {
	if a.Parameters > 0 {
		facts = append(facts, fmt.Sprintf("%.1f billion parameters", float64(a.Parameters)/1e9))
	}
	facts = append(facts, fmt.Sprintf("%.1f GiB of %s weights", a.Weights, a.Format))
	if a.CachePerToken > 0 {
		facts = append(facts, fmt.Sprintf("%.0f KiB of KV cache per token", float64(a.CachePerToken)/(1<<10)))
	}
	if a.Context > 0 {
		facts = append(facts, fmt.Sprintf("a context of %d tokens", a.Context))
	}
	return facts
}

// text gives the parallel sizes where they are not just the tensor size.
func (l *Layout) text() string {
	if l == nil {
		return "-"
	}
	var ways []string
	if l.Pipeline > 1 {
		ways = append(ways, fmt.Sprintf("tensor %d, pipeline %d", l.Tensor, l.Pipeline))
	}
	if l.ExpertParallel {
		ways = append(ways, "expert parallel")
	}
	if len(ways) == 0 {
		return strconv.FormatInt(l.GPUs, 10)
	}
	return fmt.Sprintf("%d (%s)", l.GPUs, strings.Join(ways, ", "))
}
