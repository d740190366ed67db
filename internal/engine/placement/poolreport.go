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

// explainPoolObstacle reports a pool that has a machine for a pod and does not start it, or may not. Else it is nil.
func (p *problem) explainPoolObstacle(pass *rules.Pass, d *diagnosis) *diag.Finding {
	g, ways := d.group.podGroup, d.group.labelAlternatives()
	report := func(format string, args ...any) *diag.Finding {
		return pass.Pods(g.Set).ReportAs(poolAddsNoNode, workload.SpecPath, "no node can hold %s, %s",
			d.group.podName(), fmt.Sprintf(format, args...))
	}
	if o := p.doubtful; o != nil {
		if slices.Contains(slices.Collect(p.offersFor(g)), o) && (o.mayIgnore || len(o.pool.ListedMachines()) == 0) {
			return report("unless %s adds one for it", o.pool.Name)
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
					Helpf("raise the limit to at least one whole machine")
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
		note("not all node pools are known, but the cloud has no such machine that is large enough")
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
		room := cluster.Amount{Name: asked.Name, Value: max(machine.Room(asked.Name), 0)}.RoundedDown()
		switch {
		case maxRoom(pool, machine, asked.Name) >= asked.Value:
		case pool.MaxNewNodes <= 0 || room.Value == 0 && !allLack:
			return ""
		case len(pool.ListedMachines()) == 1 && room.Value == 0:
			return fmt.Sprintf("%s has no %s", machineText(pool, machine), asked.Name)
		case len(pool.ListedMachines()) == 1:
			return fmt.Sprintf("%s has %s", machineText(pool, machine), room)
		case room.Value == 0:
			return fmt.Sprintf("no machine type of %s has %s", pool.Name, asked.Name)
		default:
			return fmt.Sprintf("%s has %s, the most of any machine type there", machineText(pool, machine), room)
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
		return pool.Name + " is at its maximum size"
	case pool.MaxNewNodes <= 0 || taint == nil && pool.MaxNewNodes > maxNewNodes:
		return ""
	case taint != nil:
		return fmt.Sprintf("a new node of %s has the taint %s", pool.Name, taint.ToString())
	}
	return fmt.Sprintf("%s can add %s", pool.Name, diag.Count(pool.MaxNewNodes, "node"))
}
