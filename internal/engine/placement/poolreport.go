package placement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// nodesToExplain returns the nodes that the pools would add to the emptied cluster. A pool that adds none shows the
// machines that come nearest, so that its labels and size are in the tally.
func (p *problem) nodesToExplain() *newNodes {
	limited := p.limitedPools(p.groups)
	added := &newNodes{problem: p, view: withoutMembers(p.Cluster, limited), emptied: true}
	for _, g := range p.groups {
		ways := g.labelAlternatives()
		for o := range p.offersFor(g) {
			if len(o.expected) > 0 {
				added.addFor(g, o, g.Count, g.Count)
			} else if len(p.groups) == 1 || !p.expectsNodes(g) {
				added.addNearest(g, o, ways)
			}
		}
	}
	return added
}

// maxSamples bounds the machines that show which values a pool has for a label.
const maxSamples = 16

// addNearest adds machines that fail the group in as late a step as any of the pool's do.
func (n *newNodes) addNearest(g *podGroup, o *offer, ways [][]cluster.Requirement) {
	pool := o.pool
	if o.refusal != "" || pool.MaxNewNodes <= 0 {
		return
	}
	matches := g.matchesIn(pool, ways)
	if len(matches) == 0 {
		matches = append(matches, pool.Match(nil))
	}
	add := func(machine *cluster.Machine, match *cluster.LabelMatch) {
		origin := &cluster.Provisioned{Pool: pool, Machine: machine}
		n.add(origin, labelsOf(origin, match, firstChoice), machine.Room, 1)
	}
	if nearest, match := g.nearestMachine(pool, matches, true); nearest != nil {
		// One that would do is kept away by something else, which a note tells.
		if _, doubtful := match.On(nearest.Labels); doubtful != nil ||
			g.untolerated(pool.Taints) != nil || g.podsWithin(1, nearest.Room) == 0 {
			add(nearest, match)
		}
		return
	}
	listed, seen := pool.ListedMachines(), map[[2]string]bool{}
	if unmet := matches[0].Unmet; unmet != nil && len(listed) > 0 && matches[0].Choices[unmet.Key] != nil {
		values, _ := pool.Choices(unmet.Key, nil)
		for i := range min(len(values), maxSamples) {
			origin := &cluster.Provisioned{Pool: pool, Machine: &listed[0]}
			n.add(origin, labelsOf(origin, &matches[0], func(string) int { return i }), listed[0].Room, 1)
		}
		return
	}
	for i := len(listed) - 1; i >= 0 && len(seen) < maxSamples; i-- {
		unmet, _ := matches[0].On(listed[i].Labels)
		if unmet == nil {
			continue
		}
		if label := [2]string{unmet.Key, listed[i].Labels[unmet.Key]}; !seen[label] {
			seen[label] = true
			add(&listed[i], &matches[0])
		}
		if matches[0].Unmet != nil {
			break // It is the pool's own label, and the same on every machine.
		}
	}
	if len(listed) == 0 && pool.Unlisted != nil && n.problem.doubtful == nil {
		if unlisted, ok := pool.Unlisted(nil); ok {
			machine, count := g.largestUnlisted(slices.Concat(unlisted.Ceiling, pool.Limits)), 1
			if o.unlisted {
				count = g.requests.TimesWithin(pool.Limits, int64(min(g.Count, maxNewNodes)))
			}
			for range count {
				add(machine, &matches[0])
			}
		}
	}
}

// largestUnlisted stands in for a machine whose size is not known: it has what a pod asks for, within some bounds.
func (g *podGroup) largestUnlisted(bounds cluster.Amounts) *cluster.Machine {
	size := cluster.Amounts{}.Add(g.requests...)
	for _, bound := range bounds {
		size = size.With(bound.Name, min(size.Of(bound.Name), bound.Value))
	}
	return &cluster.Machine{Capacity: size, Allocatable: size, MaxAllocatable: size}
}

// nearestMachine returns, of the machines with the right labels, the cheapest that has most of each request in turn.
func (g *podGroup) nearestMachine(
	pool *cluster.Pool, matches []cluster.LabelMatch, withinLimits bool,
) (nearest *cluster.Machine, match *cluster.LabelMatch) {
	if !slices.ContainsFunc(matches, func(m cluster.LabelMatch) bool { return m.Unmet == nil }) {
		return nil, nil
	}
	nearer := func(machine *cluster.Machine) bool {
		for _, asked := range g.requests {
			if has, had := min(machine.Room(asked.Name), asked.Value), nearest.Room(asked.Name); has != min(had, asked.Value) {
				return has > had
			} else if has < asked.Value {
				return false
			}
		}
		return false
	}
	listed := pool.ListedMachines()
	for i := range listed {
		machine := &listed[i]
		if nearest != nil && !nearer(machine) || withinLimits && !machine.Capacity.Within(pool.Limits) {
			continue
		}
		if found, _ := cluster.BestMatch(matches, machine); found != nil {
			nearest, match = machine, found
		}
	}
	return nearest, match
}

// explainPoolObstacle reports a pool that has a machine for a pod, and does not start it or may not. Else it returns nil.
func (p *problem) explainPoolObstacle(pass *rules.Pass, d *diagnosis) *diag.Finding {
	g, ways := d.group.podGroup, d.group.labelAlternatives()
	report := func(format string, args ...any) *diag.Finding {
		return pass.Pods(g.Set).ReportAs(poolAddsNoNode, workload.SpecPath, "no node can hold %s, %s",
			d.subject(), fmt.Sprintf(format, args...))
	}
	if o := p.doubtful; o != nil {
		if slices.Contains(slices.Collect(p.offersFor(g)), o) && (o.mayIgnore || len(o.pool.ListedMachines()) == 0) {
			return report("unless %s gets one for it", o.pool.Name)
		}
		return nil
	}
	for o := range p.offersFor(g) {
		if o.refusal != "" {
			return report("and %s", o.refusal)
		}
		if len(o.pool.Limits) == 0 || o.mayTake() || o.pool.MaxNewNodes <= 0 || g.untolerated(o.pool.Taints) != nil {
			continue
		}
		machine, _ := g.nearestMachine(o.pool, g.matchesIn(o.pool, ways), false)
		if machine == nil || g.podsWithin(1, machine.Room) == 0 {
			continue
		}
		for _, limit := range o.pool.Limits {
			if each := (cluster.Amount{Name: limit.Name, Value: machine.Capacity.Of(limit.Name)}); each.Value > limit.Value {
				return report("and %s, while one %s has %s", limitText(o.pool, limit), cmp.Or(machine.Type, "node"), each.Text()).
					Helpf("raise the limit to a whole machine's")
			}
		}
	}
	return nil
}

// notePools says what each pool that the pods select falls short in.
func (p *problem) notePools(finding *diag.Finding, g *podGroup) {
	const maxNotes = 6
	note := func(text string) {
		if text != "" && len(finding.Notes) < maxNotes && !slices.Contains(finding.Notes, text) {
			finding.Notes = append(finding.Notes, text)
		}
	}
	lacking, ways := finding.Rule == noNodeMatches.Name || finding.Rule == resourceNotOffered.Name, g.labelAlternatives()
	for o := range p.offersFor(g) {
		note(o.refusal)
	}
	for o := range p.offersFor(g) {
		if o.refusal != "" || len(finding.Notes) >= maxNotes || p.doubtful != nil {
			continue
		}
		matches := g.matchesIn(o.pool, ways)
		if text := g.whyNotPool(o, matches, lacking); !repeats(text, finding.Message) {
			note(text)
		}
		// The caveat is of no use where the pool has a label with another value.
		if lacking && o.pool.MaxNewNodes > 0 && slices.ContainsFunc(matches, func(m cluster.LabelMatch) bool {
			return m.Unmet == nil && finding.Rule == resourceNotOffered.Name || m.AsksForMissingLabel()
		}) {
			note(o.pool.Caveat)
		}
	}
	if len(p.growth.Assumptions) > 0 && p.exceedsCloud(g) {
		note("not all pools are known, but no such machine of the cloud is that large")
	}
	if p.growth.Caveat != "" && p.doubtful == nil {
		finding.Notes = append(finding.Notes, p.growth.Caveat)
	}
}

// repeats reports whether a note is about the very machine that the message names.
func repeats(note, message string) bool {
	machine, _, _ := strings.Cut(note, " has ")
	return strings.Contains(message, machine)
}

// whyNotPool says what a pool falls short in, or returns "". One with none of a device is only named if all lack it.
func (g *podGroup) whyNotPool(o *offer, matches []cluster.LabelMatch, allLack bool) string {
	pool := o.pool
	machine, _ := g.nearestMachine(pool, matches, false)
	if machine == nil {
		for i := range matches {
			if unlisted, ok := matches[i].Unlisted(); ok {
				return g.whyNotUnlisted(pool, unlisted)
			}
		}
		return ""
	}
	for _, asked := range g.requests {
		room := cluster.Amount{Name: asked.Name, Value: max(machine.Room(asked.Name), 0)}
		switch {
		case maxRoom(pool, machine, asked.Name) >= asked.Value:
		case pool.MaxNewNodes <= 0 || room.Value == 0 && !allLack:
			return ""
		case len(pool.ListedMachines()) == 1:
			return fmt.Sprintf("%s has %s", machineText(pool, machine), room)
		case room.Value == 0:
			return fmt.Sprintf("no type that %s allows has %s", pool.Name, asked.Name)
		default:
			return fmt.Sprintf("no type that %s allows has %s: %s has %s", pool.Name, asked, machine.Type, room.Text())
		}
	}
	for _, limit := range pool.Limits {
		if !o.mayTake() && machine.Capacity.Of(limit.Name) > limit.Value ||
			o.mayTake() && podsWithinLimit(o.possible, limit, g.Count) < g.Count {
			return limitText(pool, limit)
		}
	}
	return g.whyNotAnyMachine(pool)
}

func (g *podGroup) whyNotUnlisted(pool *cluster.Pool, machine cluster.UnlistedMachine) string {
	for _, ceiling := range machine.Ceiling {
		if ceiling.Value < g.requests.Of(ceiling.Name) {
			return fmt.Sprintf("a new node of %s has at most %s", pool.Name, ceiling)
		}
	}
	for _, limit := range pool.Limits {
		if limit.Value/int64(g.Count) < g.requests.Of(limit.Name) || limit.Value == 0 && limit.Name == cluster.ResourceNodes {
			return limitText(pool, limit)
		}
	}
	if pool.MaxNewNodes > 0 && g.untolerated(pool.Taints) == nil {
		return ""
	}
	return g.whyNotAnyMachine(pool)
}

func limitText(pool *cluster.Pool, limit cluster.Amount) string {
	return fmt.Sprintf("%s is limited to %s in all", pool.Name, limit)
}

// whyNotAnyMachine is for a pool whose size would do.
func (g *podGroup) whyNotAnyMachine(pool *cluster.Pool) string {
	switch taint := g.untolerated(pool.Taints); {
	case pool.MaxNewNodes <= 0 && taint == nil:
		return pool.Name + " is at its maximum"
	case pool.MaxNewNodes <= 0 || taint == nil && pool.MaxNewNodes > maxNewNodes:
		return ""
	case taint != nil:
		return fmt.Sprintf("a new node of %s has the taint %s", pool.Name, taint.ToString())
	}
	return fmt.Sprintf("%s can add %s", pool.Name, diag.Count(pool.MaxNewNodes, "node"))
}
