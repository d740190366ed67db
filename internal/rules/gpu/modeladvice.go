package gpu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/models"
)

// flag returns a flag's name as the object writes it.
func (s *served) flag(names []string) string {
	if s.asKeywords {
		return strings.ReplaceAll(strings.TrimPrefix(s.spell(names), "--"), "-", "_")
	}
	return s.spell(names)
}

func (s *served) setting(names []string, value int64) string {
	if s.asKeywords {
		return fmt.Sprintf("%s: %d", s.flag(names), value)
	}
	return fmt.Sprintf("%s %d", s.flag(names), value)
}

// advise gives a finding the cheapest change with which the model fits, overhead and all.
// One that needs no other GPUs comes first.
func (f *fit) advise(finding *diag.Finding) {
	if finding.Help = f.freeAdvice(); finding.Help != "" {
		return
	}
	others := f.others(f.Pass)
	if len(others) == 0 {
		others = f.assumedOffers()
	}
	whole, fitsWhole := f.cheapest(others, f.settings.Length)
	short, fitsShort := f.cheapest(others, min(f.settings.Length, models.ShortContext))
	length := f.longestContext(f.settings, f.offers...)
	switch {
	case length >= models.ShortContext:
		finding.Help = "set " + f.setting(f.flags().length, length)
	case fitsWhole && (f.command.Has(f.flags().length...) || whole.cost() <= short.cost()):
		finding.Help = f.describe(whole)
		return
	case fitsShort:
		short.settings.Length = f.longestContext(short.settings, short.offer)
		finding.Help = f.describe(short)
	case finding.Rule == modelMayNotFit.Name:
		finding.Helpf("if it exits, give it a larger part of the GPU, or use a smaller checkpoint")
	case f.format == "":
		finding.Helpf("it fits on none of the GPUs that the pod could use: use a quantized checkpoint or a smaller model")
	default:
		finding.Helpf("it fits on none of the GPUs that the pod could use: use a smaller model")
	}
	if fitsWhole {
		finding.Notef("to keep %d tokens, %s", f.settings.Length, f.describe(whole))
	}
}

// assumedOffers completes the GPUs that a pod selects where no node shows how many of them a machine has.
func (f *fit) assumedOffers() (list offers) {
	for _, o := range f.offers {
		for _, common := range models.Common() {
			if o.PerNode == 0 && o.Name == common.Name {
				o.PerNode, o.Nodes = common.PerNode, common.Nodes
			}
		}
		list = append(list, o)
	}
	return list
}

func (f *fit) fitsAll(settings models.Settings) bool {
	return f.undivided(settings) == "" &&
		!slices.ContainsFunc(f.offers, func(o offer) bool { return f.outcome(settings, o) != models.Fits })
}

// freeAdvice uses the GPUs, or the memory, that the pod has and the server leaves idle.
func (f *fit) freeAdvice() string {
	wider, larger := f.settings, f.settings
	hasCopies := f.settings.GPUs() > f.settings.Tensor || f.command.HasPrefixed("dp", "data-parallel")
	if !f.asKeywords && !hasCopies && f.offers[0].Part == "" {
		wider.Tensor = countedGPUs(f.hosts[0].container.Container)
	}
	if wider.Tensor > f.settings.Tensor && f.fitsAll(wider) {
		return fmt.Sprintf("the container has %d GPUs: set %s", wider.Tensor, f.setting(f.flags().tensor, wider.Tensor))
	}
	larger.Share = models.OlderShare
	if f.settings.Share < larger.Share && !slices.ContainsFunc(f.offers, offer.IsShared) && f.fitsAll(larger) {
		return fmt.Sprintf("raise %s to %g", f.flag(f.flags().share), larger.Share)
	}
	return ""
}

// longestContext returns the longest, up to the one that is asked for, that fits all of some GPUs.
func (f *fit) longestContext(settings models.Settings, list ...offer) int64 {
	length := f.settings.Length
	for _, o := range list {
		length = f.shape.LongestContext(settings, o.GPU, length)
	}
	return length
}

// choice is some GPUs, and how the model is divided between them.
type choice struct {
	offer
	settings models.Settings
}

// cost is the GPU memory that is taken, which stands in for a price. A second node costs more than any one.
func (c choice) cost() float64 {
	cost := float64(c.settings.GPUs()) * cmp.Or(c.Limit, c.Memory)
	if c.NodesFor(c.settings) > 1 {
		cost *= 1 << 10
	}
	return cost
}

func (f *fit) cheapest(list offers, length int64) (best choice, found bool) {
	settings := f.settings
	// A server that starts with no cache at all is of no use.
	settings.Length = cmp.Or(length, models.ShortContext)
	for _, o := range list {
		// Other pods may hold the memory of a time-sliced GPU.
		if o.Memory == 0 || o.PerNode == 0 || o.Part == models.TimeSlice || !f.loadsOn(o) {
			continue
		}
		layout, fits := f.shape.Fewest(settings, o.Supply, models.Fits)
		layout.Length = length
		canBeTold := layout.Pipeline == 1 || f.flags().pipeline != nil && f.allGPUs == 0
		if c := (choice{o, layout}); fits && canBeTold && (!found || c.cost() < best.cost()) {
			best, found = c, true
		}
	}
	return best, found
}

// describe lists what a choice changes.
func (f *fit) describe(c choice) string {
	text := fmt.Sprintf("use %d %s", c.settings.GPUs(), c.GPU)
	if nodes := c.NodesFor(c.settings); nodes > 1 {
		text += fmt.Sprintf(" on %d nodes", nodes)
	}
	asked, _ := sumRequests(f.hosts[0].container.Container, cluster.IsGPU)
	var ways, flags []string
	if c.resource != asked && c.resource != "" {
		ways = append(ways, "as "+string(c.resource))
	}
	if c.selector != "" && (len(f.offers) > 1 || f.offers[0].GPU != c.GPU) {
		ways = append(ways, "select "+c.selector)
	}
	if len(ways) > 0 {
		text += " (" + strings.Join(ways, "; ") + ")"
	}
	change := func(names []string, before, after int64) {
		if before != after {
			flags = append(flags, f.setting(names, after))
		}
	}
	if f.allGPUs == 0 {
		change(f.flags().tensor, f.settings.Tensor, c.settings.Tensor)
	}
	change(f.flags().pipeline, f.settings.Pipeline, c.settings.Pipeline)
	change(f.flags().length, f.settings.Length, c.settings.Length)
	if c.settings.ExpertParallel && !f.settings.ExpertParallel && f.server == vLLM {
		flags = append(flags, f.flag([]string{"enable-expert-parallel"}))
	} else if c.settings.ExpertParallel && f.server == sgLang {
		flags = append(flags, f.setting([]string{"ep-size"}, c.settings.Tensor))
	}
	if len(flags) > 0 {
		text += " with " + diag.List(flags)
	}
	if step := f.hosts[0].endSharing(f.Pass); step != "" && c.Part != models.MemoryShare && c.Part != models.Fraction {
		text += ", and " + step
	}
	return text
}

// selectAdvice names the smallest of the GPUs that the pod could get on which the model fits.
func (f *fit) selectAdvice() string {
	fitting := slices.DeleteFunc(slices.Clone(f.offers), func(o offer) bool {
		return o.Memory == 0 || o.selector == "" || !f.loadsOn(o) || f.outcome(f.settings, o) != models.Fits
	})
	if len(fitting) == 0 {
		return "select nodes with larger GPUs"
	}
	return "select " + slices.MinFunc(fitting, func(a, b offer) int { return cmp.Compare(a.Memory, b.Memory) }).selector
}
