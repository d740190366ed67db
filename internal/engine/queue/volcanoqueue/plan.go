package volcanoqueue

import (
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
)

// reservation returns what makes a view show the group as enqueued, with the pods that have no node as waiting.
func (p *prediction) reservation(placed []placement.Assignment) *queue.Reservation {
	changes := func() []cluster.Change {
		waiting := excess(p.gang.Requests(p.gang.Counts()), requestsOf(placed))
		group, phase := &volcano.PodGroup{Planned: new(waiting.ResourceList())}, volcano.Inqueue
		if len(placed) > 0 {
			phase = volcano.Running
		}
		if stored := p.group.stored; stored != nil {
			group.ObjectMeta, group.Spec = stored.ObjectMeta, stored.Spec
		}
		group.Namespace, group.Name, group.Status.Phase = p.pass.Namespace, p.group.Name, phase
		group.Spec.Queue, group.Spec.MinResources = p.group.queue, p.group.minResources.ResourceList()
		group.Spec.PriorityClassName = p.group.priorityClass
		return []cluster.Change{cluster.PutObject(group)}
	}
	return &queue.Reservation{Demands: p.gang.Demands, Changes: changes}
}

// requestsOf returns what some placed pods request in all.
func requestsOf(placed []placement.Assignment) (sum cluster.Amounts) {
	for _, assignment := range placed {
		for _, each := range assignment.Set.Requests {
			sum = sum.Add(cluster.Amount{Name: each.Name, Value: each.Value * int64(assignment.Count)})
		}
	}
	return sum
}
