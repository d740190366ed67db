package capacity

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/models"
)

const (
	barWidth                            = 20
	usedMark, freeMark, unavailableMark = "█", "░", "×"
)

// Text formats the report for people.
func (r Report) Text() string {
	var parts []string
	if len(r.Pools) > 0 {
		parts = append(parts, r.poolTable())
	} else if len(r.NotKnown) == 0 {
		parts = append(parts, "No node offers a GPU.\n")
	}
	if queues := r.queuesToShow(); len(queues) > 0 {
		parts = append(parts, r.queueTable(queues))
	} else if len(r.Queues) > 0 {
		parts = append(parts, "Namespace "+r.Namespace+" has no LocalQueue.\n")
	}
	if len(r.VolcanoQueues) > 0 {
		parts = append(parts, "Volcano:\n"+r.queueTable(r.VolcanoQueues))
	}
	if len(r.KAIQueues) > 0 {
		parts = append(parts, "KAI Scheduler:\n"+r.queueTable(r.KAIQueues))
	}
	if len(r.Pools)+len(r.Queues) > 0 {
		parts = append(parts, fmt.Sprintf("%s used  %s free  %s unavailable; a gang is pods x GPUs each\n",
			usedMark, freeMark, unavailableMark))
	}
	if outlook := r.outlookTable(); outlook != "" {
		parts = append(parts, outlook)
	}
	if len(r.Growth)+len(r.UnseenPools) > 0 {
		parts = append(parts, r.growthTable())
	}
	return strings.Join(append(parts, Footnotes(r.UnhealthyNodes, r.NotKnown, r.Time)...), "\n")
}

// Footnotes returns a paragraph about GPU faults and one about what is not known, where there is something to say.
func Footnotes(nodes []UnhealthyNode, notKnown []string, now time.Time) (paragraphs []string) {
	var faults, gaps string
	for _, node := range nodes {
		line := "  " + node.Name + ": " + node.Reason
		if !node.Since.IsZero() {
			line += " for " + duration.HumanDuration(now.Sub(node.Since))
		}
		if node.Message != "" {
			line += ": " + node.Message
		}
		faults += diag.Printable(line) + "\n"
	}
	for _, gap := range notKnown {
		gaps += "  " + diag.Printable(gap) + "\n"
	}
	if faults != "" {
		paragraphs = append(paragraphs, "Nodes with a GPU fault:\n"+faults)
	}
	if gaps != "" {
		paragraphs = append(paragraphs, "Not known:\n"+gaps)
	}
	return paragraphs
}

func (r Report) poolTable() string {
	rows := [][]string{{"POOL", "RESOURCE", "", "FREE", "USED", "UNAVAILABLE", "LARGEST POD", "LARGEST GANGS"}}
	for _, pool := range r.Pools {
		name := fmt.Sprintf("%s (%s)", pool.Name, diag.Count(pool.Nodes, "node"))
		row := append([]string{name, string(pool.Resource)}, pool.Shares.cells(pool.Resource)...)
		rows = append(rows, append(row, pool.Headroom.cells()...))
	}
	return table(rows)
}

// queuesToShow returns the queues that a namespace's jobs can name, or else the cluster's.
func (r Report) queuesToShow() (queues []Queue) {
	if r.Namespace == "" {
		return r.Queues
	}
	for _, local := range r.LocalQueues {
		queues = append(queues, local.Queue)
	}
	return queues
}

// withTypes adds the models and memory of some GPUs to a name.
func withTypes(name string, types []models.GPUType) string {
	var texts []string
	for _, t := range types {
		texts = append(texts, t.String())
	}
	if len(texts) == 0 {
		return name
	}
	return name + " (" + diag.List(texts) + ")"
}

// queueTable shows a queue's GPUs, and its other resources only if it has no GPUs or they have run out.
func (r Report) queueTable(queues []Queue) string {
	rows := [][]string{{"QUEUE", "FLAVOR", "RESOURCE", "", "FREE", "USED", "UNAVAILABLE", "LARGEST POD", "LARGEST GANGS"}}
	var notes string
	for _, queue := range queues {
		name := fmt.Sprintf("%s (%d waiting)", queue.Name, queue.Pending)
		hasGPUs := slices.ContainsFunc(queue.Quotas, func(quota Quota) bool { return cluster.IsGPU(quota.Resource) })
		for _, quota := range queue.Quotas {
			row := append([]string{name, quota.Flavor, string(quota.Resource)}, quota.Shares.cells(quota.Resource)...)
			if r.Namespace != "" {
				row[1] = withTypes(quota.Flavor, quota.GPUTypes)
			}
			if cluster.IsGPU(quota.Resource) && len(r.Pools) > 0 {
				row = append(row, quota.Headroom.cells()...)
			} else if hasGPUs && !cluster.IsGPU(quota.Resource) && (quota.Free > 0 || quota.Used == 0 || queue.Blocked != "") {
				continue
			}
			rows = append(rows, row)
			name = ""
		}
		if queue.Blocked != "" {
			notes += diag.Printable(fmt.Sprintf("Nothing new starts in %s: %s.", queue.Name, queue.Blocked)) + "\n"
		}
	}
	return table(rows) + notes
}

func table(rows [][]string) string {
	var aligned bytes.Buffer
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(columns, diag.Printable(cell), "\t")
		}
		fmt.Fprintln(columns, strings.Repeat("\t", len(rows[0])-len(row)))
	}
	columns.Flush()
	var text strings.Builder
	for line := range strings.Lines(aligned.String()) {
		text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return text.String()
}

func (s Shares) cells(name corev1.ResourceName) []string {
	format := func(value int64) string { return cluster.Amount{Name: name, Value: value}.Text() }
	return []string{s.bar(), format(s.Free), format(s.Used), format(s.Unavailable)}
}

// bar gives every share that is not zero at least one mark, so that a last free GPU shows.
func (s Shares) bar() string {
	shares := []float64{float64(s.Used), float64(s.Free), float64(s.Unavailable)}
	total := shares[0] + shares[1] + shares[2]
	if total == 0 {
		return ""
	}
	marks := make([]int, len(shares))
	for i, share := range shares {
		if share > 0 {
			marks[i] = max(1, int(math.Round(share/total*barWidth)))
		}
	}
	marks[slices.Index(marks, slices.Max(marks))] += barWidth - marks[0] - marks[1] - marks[2]
	return strings.Repeat(usedMark, marks[0]) + strings.Repeat(freeMark, marks[1]) +
		strings.Repeat(unavailableMark, marks[2])
}

func (r Headroom) cells() []string {
	pod := r.LargestPod
	if pod == nil {
		return []string{"none", "none"}
	}
	var gangs []string
	for _, gang := range r.Gangs {
		gangs = append(gangs, fmt.Sprintf("%dx%d", gang.Pods, gang.GPUsEach))
	}
	// Rounded down, so that what is shown does fit.
	size := fmt.Sprintf("%s, %s, %dGi", diag.Count(pod.GPUs, "GPU"), diag.Count(pod.CPU/1000, "CPU"), pod.Memory>>30)
	return []string{size, strings.Join(gangs, " ")}
}

func (r Report) growthTable() (text string) {
	rows := [][]string{{"CAN GROW", "AUTOSCALER", "MACHINES", "GPUS PER NODE", "MORE NODES", "MORE GPUS"}}
	var notes []string
	for _, pool := range r.Growth {
		rows = append(rows, []string{
			pool.Name, pool.Autoscaler, pool.machinesText(), countText(pool.GPUsPerNode, "not known"),
			pool.boundText(pool.MoreNodes), pool.boundText(pool.MoreGPUs),
		})
		if pool.Obstacle != "" {
			notes = append(notes, "note: "+pool.Obstacle)
		}
		if pool.Delay != "" {
			notes = append(notes, "note: "+pool.Name+" may be slow: "+pool.Delay)
		}
	}
	for _, unseen := range r.UnseenPools {
		notes = append(notes, "There may be other pools: "+unseen.Reason)
		if unseen.Help != "" {
			notes = append(notes, "  help: "+unseen.Help)
		}
	}
	if len(r.Growth) > 0 {
		text = table(rows)
	}
	for _, note := range notes {
		text += diag.Printable(note) + "\n"
	}
	return text
}

func countText(count *int64, otherwise string) string {
	if count == nil {
		return otherwise
	}
	return strconv.FormatInt(*count, 10)
}

func (g *Growth) machinesText() string {
	switch {
	case g.LargestMachine == nil:
		return "not known"
	case len(g.MachineTypes) == 0:
		return fmt.Sprintf("%s, %dGi", diag.Count(g.LargestMachine.CPU/1000, "CPU"), g.LargestMachine.Memory>>30)
	case len(g.MachineTypes) <= 2:
		return strings.Join(g.MachineTypes, ", ")
	}
	return fmt.Sprintf("%d types, up to %s", len(g.MachineTypes), g.LargestMachine.Type)
}

// boundText does not call a pool unlimited whose machines, and so their share of its limits, are not known.
func (g *Growth) boundText(bound *int64) string {
	if g.LargestMachine == nil {
		return countText(bound, "not known")
	}
	return countText(bound, "no limit")
}
