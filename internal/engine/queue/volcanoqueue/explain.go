package volcanoqueue

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// report adds a finding where the object names its queue.
func (p *prediction) report(rule *rules.Rule, format string, args ...any) *diag.Finding {
	finding := p.pass.Add(rule, p.group.queuePath, fmt.Sprintf(format, args...))
	if rule.Verdict.Blocks() {
		finding.Resting(diag.KnownQuota | diag.SchedulerName)
	}
	if !p.settings.shown {
		finding.Notef("this assumes Volcano's default settings, because its ConfigMap was not read")
	}
	return finding
}

func (s *shortage) text(value int64) string {
	return cluster.Amount{Name: s.asked.Name, Value: value}.Text()
}

// need says what asks for the resource.
func (p *prediction) need(s *shortage) string {
	switch {
	case s.ofMinResources && p.group.named:
		return fmt.Sprintf("the PodGroup %s has minResources of %s", p.group.Name, s.asked)
	case p.gang.MinMember > 1 || p.pass.Workload.Gang && p.gang.Size() > 1:
		return fmt.Sprintf("the pods that must start together need %s", s.asked)
	}
	return fmt.Sprintf("it needs %s", s.asked)
}

// queueName names the queue of a shortage, and how the job's own is related to it.
func (p *prediction) queueName(s *shortage) string {
	if s.queue == p.limits.queue {
		return "Queue " + s.queue.Name
	}
	return fmt.Sprintf("Queue %s, above its queue %s,", s.queue.Name, p.limits.queue.Name)
}

// reportNever explains a shortage that no other job causes.
func (p *prediction) reportNever(s *shortage) {
	name, total := s.asked.Name, p.limits.total.Of(s.asked.Name)
	var finding *diag.Finding
	switch {
	case s.limit == byCapability:
		finding = p.report(aboveCapability, "%s, and %s has a capability of %s", p.need(s), p.queueName(s), s.text(s.room)).
			Helpf("ask for less, or have the capability raised")
		if others := p.queuesThatHold(s.asked); len(others) > 0 {
			finding.Helpf("ask for less, or use a queue that allows it: %s", diag.Choice(others))
		}
	case s.limit == byOvercommitEver || s.asked.Value > total:
		finding = p.report(aboveCluster, "%s, and all nodes together have %s", p.need(s), s.text(total))
	default:
		finding = p.report(aboveCluster, "%s, and %s can get at most %s", p.need(s), p.queueName(s), s.text(s.room)).
			Notef("the nodes have %s, and what other queues are guaranteed is kept for them", s.text(total))
		if others := p.guaranteedQueues(s); len(others) > 0 {
			finding.Helpf("ask for less, or have the guarantee lowered in %s", diag.List(others))
		}
	}
	if s.limit != byCapability {
		p.assumeTotalIsFixed(s)
		finding.Resting(diag.KnownNodes)
	}
	if cluster.IsExtended(name) {
		finding.Resting(diag.ResourceNames)
		finding.HoldsWithout = func(premises diag.Premise) bool {
			return premises&^(diag.ResourceNames|diag.SchedulerName) == 0 && total > 0
		}
	} else {
		finding.Resting(diag.CPUAndMemory)
		finding.HoldsWithout = func(premises diag.Premise) bool { return premises == diag.SchedulerName }
	}
}

func (p *prediction) queuesThatHold(asked cluster.Amount) (names []string) {
	for _, q := range p.limits.list {
		if !q.hasChildren && !q.status.IsClosed() && q.ceiling(asked.Name) >= asked.Value {
			names = append(names, q.Name)
		}
	}
	return names
}

func (p *prediction) guaranteedQueues(s *shortage) (names []string) {
	for _, q := range p.limits.list {
		if q.Name != volcano.RootQueue && !q.node.Contains(p.limits.queue.node) && q.guarantee().Of(s.asked.Name) > 0 {
			names = append(names, q.Name)
		}
	}
	return names
}

// reportWait explains a shortage that ends when other jobs do.
func (p *prediction) reportWait(s *shortage) {
	name, l := s.asked.Name, p.limits
	switch s.limit {
	case byShare:
		others := slices.DeleteFunc(slices.Clone(l.list), func(q *queueState) bool {
			return q == l.queue || q.allocated.Of(name)+q.pending.Of(name) == 0
		})
		finding := p.report(waitsForQueue, "%s, and the share of Queue %s is %s, of which it uses %s",
			p.need(s), l.queue.Name, s.text(l.deserved.Of(name)), s.text(l.queue.allocated.Of(name)))
		finding.Notef("the nodes' %s are shared by weight with %s, whose pods count even while they wait",
			s.text(l.total.Of(name)), diag.Count(len(others), "other queue"))
	case byOvercommit:
		p.report(waitsForQueue, "%s, and Volcano enqueues no job above %s now", p.need(s), s.text(s.room)).
			Notef("of the nodes' %s, times the overcommit-factor %v, pods use %s and enqueued jobs have reserved %s",
				s.text(l.total.Of(name)), l.settings.overcommitFactor(), s.text(l.used.Of(name)), s.text(l.inqueue.Of(name)))
	default:
		finding := p.report(waitsForQueue, "%s, and %s has %s left of its %s",
			p.need(s), p.queueName(s), s.text(s.room), s.text(s.queue.ceiling(name)))
		if reserved := s.queue.inqueue.Of(name); s.limit == byEnqueued && reserved > 0 {
			finding.Notef("jobs that are enqueued and do not run have reserved %s", s.text(reserved))
		}
	}
}
