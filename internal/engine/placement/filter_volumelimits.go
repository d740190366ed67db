package placement

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/rules"
)

// volumeLimits mirrors the plugin NodeVolumeLimits, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins.
// It has a condition for each claim.
type volumeLimits struct{}

func (volumeLimits) applies(a *attempt, g *groupState) bool {
	hasDriver := func(claim *volumes.Claim) bool { return claim.Driver != "" }
	return slices.ContainsFunc(g.volumes, hasDriver) && g.Pod.Spec.NodeName == "" && a.assumed().attachments().Limited()
}

func (volumeLimits) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	pods = unlimited
	for i, claim := range g.volumes {
		limit, limited := a.attachLimit(node, claim.Driver)
		if !limited {
			continue
		}
		count := a.countAttached(node, claim.Driver, a.stays)
		before := count.total()
		perPod := count.addClaims(g, 0)
		switch free := limit - count.total(); {
		case perPod > 0:
			pods = min(pods, max(free, 0)/perPod)
		case free < 0 && count.total() > before:
			pods = 0
		}
		if pods == 0 {
			return 0, i
		}
	}
	return pods, 0
}

// attachLimit gives a node that a pool would add the limit of one that the pool has.
func (a *attempt) attachLimit(node int32, driver string) (int, bool) {
	like, existing := a.view.Nodes[node], a.problem.Cluster.Nodes
	if pool := like.Pool(); int(node) >= len(existing) && pool != "" {
		like = cmp.Or(a.assumed().nodeOfPool(pool), like)
	}
	return a.assumed().attachments().Limit(like.Name(), driver)
}

// attachCount counts the volumes of one driver on one node.
type attachCount struct {
	attachments       volumes.Attachments
	namespace, driver string
	ids               []volumes.ID
	// unnamed are the volumes of which each placed pod gets its own.
	unnamed int
}

func (c *attachCount) total() int { return len(c.ids) + c.unnamed }

func (c *attachCount) add(id volumes.ID) {
	if !slices.Contains(c.ids, id) {
		c.ids = append(c.ids, id)
	}
}

// addClaims adds the volumes of some pods of a group, and returns how many each further pod would add.
func (c *attachCount) addClaims(g *groupState, pods int) (perPod int) {
	for _, claim := range g.volumes {
		switch {
		case claim.Driver != c.driver:
		case claim.PerPod():
			perPod++
		default:
			id, _ := c.attachments.Identify(c.namespace, claim.Name)
			c.add(id)
		}
	}
	c.unnamed += perPod * pods
	return perPod
}

// countAttached counts the volumes of the pods that stay on a node, and of those that the attempt has placed there.
func (a *attempt) countAttached(node int32, driver string, stays func(*cluster.Pod) bool) *attachCount {
	c := &attachCount{attachments: a.assumed().attachments(), namespace: a.problem.Namespace, driver: driver}
	pods := a.view.Usages[node].Pods
	if !a.best {
		// The scheduler counts a VolumeAttachment even where it could preempt the volume's pod.
		c.ids = slices.Clone(c.attachments.OnNode(a.view.Nodes[node].Name(), driver))
		for _, pod := range pods {
			if len(c.ids) > 0 && !a.present(pod) {
				c.attachments.OfPod(pod, driver, c.remove)
			}
		}
	}
	for _, pod := range pods {
		if stays(pod) {
			c.attachments.OfPod(pod, driver, c.add)
		}
	}
	for _, b := range a.onNode[node] {
		c.addClaims(b.group, b.count)
	}
	return c
}

func (c *attachCount) remove(id volumes.ID) {
	c.ids = slices.DeleteFunc(c.ids, func(other volumes.ID) bool { return other == id })
}

// holdsNeededVolume reports whether a pod must go for the volumes of those placed on its node, beside the pods kept.
func (a *attempt) holdsNeededVolume(node int32, pod *cluster.Pod, kept []*cluster.Pod) bool {
	without := func(other *cluster.Pod) bool { return slices.Contains(kept, other) }
	with := func(other *cluster.Pod) bool { return other == pod || without(other) }
	for _, b := range a.onNode[node] {
		for _, claim := range b.group.volumes {
			if claim.OnePod && pod.Namespace == a.problem.Namespace && slices.Contains(pod.Claims, claim.Name) {
				return true
			}
			if !(volumeLimits{}).applies(a, b.group) {
				continue
			}
			limit, limited := a.attachLimit(node, claim.Driver)
			allowed := max(limit, a.countAttached(node, claim.Driver, without).total())
			if limited && a.countAttached(node, claim.Driver, with).total() > allowed {
				return true
			}
		}
	}
	return false
}

func (volumeLimits) passed(d *diagnosis, s *step) string {
	return "can attach more volumes of " + d.group.volumes[s.condition].Driver
}

func (f volumeLimits) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, message := f.explainWait(p, d, s)
	return p.ReportAs(tooManyVolumes, at, "%s", message).Helpf("use fewer volumes, or nodes with a higher limit")
}

func (volumeLimits) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	a, claim, node := d.attempt, d.group.volumes[s.condition], s.before[0]
	limit, _ := a.attachLimit(node, claim.Driver)
	count := a.countAttached(node, claim.Driver, a.stays)
	used := count.total()
	count.addClaims(d.group, 1)
	return claim.Path(), fmt.Sprintf(
		"%s needs %s of %s attached, and that exceeds the attach limit of every matching node: %s allows %d and has %d",
		d.subject(), diag.Count(count.total()-used, "volume"), claim.Driver, d.node(node).Name(), limit, used)
}
