package placement

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

// dynamicResources mirrors the plugin DynamicResources, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins.
// Preemption frees no device: the scheduler's simulation leaves the victims' claims allocated.
type dynamicResources struct {
	// coupled is set for the entry that takes pods whose devices or claims other nodes reach too.
	coupled bool
}

var noMatchingDevices = &rules.Rule{
	Name: "no-matching-devices", Severity: diag.Error, Verdict: diag.Never,
	Doc: "No node that the pods may use has devices that meet their DRA claims, even with other workloads gone. " +
		"The finding names the selector, count, taint or constraint that rules them out.",
	Example: "selectors:\n- cel:\n    expression: device.attributes['gpu.nvidia.com'].productName == 'H100'",
}

// claimDevices looks up what a group's pods need of DRA drivers.
func (p *problem) claimDevices(g *podGroup) {
	requests := g.Set.Requests
	if g.Preassigned {
		// A queue looks for an extended resource among what a node has allocatable, so no DRA driver stands in.
		requests = nil
	}
	g.devices = dra.NewDemand(p.Cluster, p.Namespace, &g.Pod.Spec, requests)
	if g.devices != nil {
		g.deviceCoupling = g.devices.Coupling()
		g.wantsGPU = g.wantsGPU || g.devices.WantsGPU()
	} else if requests.Any(dra.IsDevice) && !cluster.Known[resourcev1.DeviceClass](p.Cluster, "") &&
		len(p.Cluster.Unrecorded().Objects(kinds.For[resourcev1.ResourceSlice](), "")) > 0 {
		p.assume(diag.KnownNodes|diag.StartsLater, "DRA drivers publish devices, and their DeviceClasses are not known")
	}
}

func (f dynamicResources) applies(_ *attempt, g *groupState) bool {
	return g.devices != nil && len(g.devices.Claims) > 0 && f.coupled == (g.deviceCoupling != dra.Independent)
}

func (dynamicResources) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	// Each pod costs an allocation, so none is tried that the node has no other room for.
	room, _ := nodeResources{}.capacity(a, g, node)
	return a.devices.Fit(g.devices, a.view.Nodes[node], max(min(room, g.Count), 1))
}

func (dynamicResources) passed(d *diagnosis, s *step) string {
	return s.verb("has ", "have ") + d.attempt.devices.Passed(d.group.devices, s.condition)
}

func (dynamicResources) explain(d *diagnosis, s *step) (*field.Path, *diag.Finding) {
	nodes := make([]*cluster.Node, len(s.before))
	for i, node := range s.before {
		nodes[i] = d.node(node)
	}
	claim, finding := d.attempt.devices.Explain(d.group.devices, s.condition, nodes)
	return d.group.claimPath(claim), finding
}

func (f dynamicResources) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, why := f.explain(d, s)
	finding := p.ReportAs(noMatchingDevices, at, "%s", why.Message)
	finding.Notes, finding.Help = append(finding.Notes, why.Notes...), why.Help
	return finding
}

func (f dynamicResources) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	at, why := f.explain(d, s)
	d.notes = why.Notes
	return at, why.Message
}

func (g *podGroup) claimPath(claim *dra.Claim) *field.Path {
	if claim.Resource != "" {
		return g.Set.RequestPath(claim.Resource)
	}
	return claim.Path()
}

// trackDevices readies an attempt for a group with claims. On a node where no device plugin offers a resource that
// a DeviceClass backs, the devices of that class are counted in its place.
func (a *attempt) trackDevices(g *groupState) {
	if a.devices == nil {
		var present func(*cluster.Pod) bool
		if a.best || a.problem.request.IgnorePod != nil {
			present = a.present
		}
		a.devices = g.devices.NewState(a.best, present)
	}
	for i, asked := range g.requests {
		claim := g.devices.Provides(asked.Name)
		if claim == nil {
			continue
		}
		column := *g.columns[i]
		column.Allocatable = slices.Clone(column.Allocatable)
		for node, offered := range column.Allocatable {
			if offered == 0 {
				column.Allocatable[node] = g.devices.Allocatable(claim, a.view.Nodes[node])
			}
		}
		g.columns[i] = &column
	}
}

// allocationsOf returns the claims of each pod of a binding.
func (a *attempt) allocationsOf(b binding) (pods [][]dra.Allocation) {
	if b.group.devices == nil {
		return nil
	}
	for i := range b.count {
		pods = append(pods, a.devices.AllocationsOf(b.firstWithDevices+i))
	}
	return pods
}

// deviceOrderMatters reports whether the groups may fit in one order and not in another.
func (a *attempt) deviceOrderMatters() bool {
	for i, g := range a.states {
		for _, other := range a.states[:i] {
			if g.devices != nil && other.devices != nil && g.devices.OrderMatters(other.devices) {
				return true
			}
		}
	}
	return false
}

// assumeDevices records what could not be evaluated of the groups' claims.
func (p *problem) assumeDevices() {
	for _, g := range p.groups {
		if g.devices == nil {
			continue
		}
		g.devices.DoubtErrors(p.nodesButForDevices(g))
		for _, doubt := range g.devices.Doubts {
			assumption := diag.Assumption{
				Reason: doubt.Reason, Weakens: doubt.Weakens, NoteRule: "device-claim-not-evaluated",
				Path: g.Set.Locate(g.claimPath(doubt.Claim).String()),
			}
			if len(cluster.Names[resourcev1.ResourceSlice](p.Cluster.Unrecorded(), "")) == 0 {
				assumption.Help = "check that the DRA driver runs, and that the cluster data has its ResourceSlices"
			}
			if doubt.Claim.Resource != "" {
				assumption.NoteRule = placementUnknown.Name
			}
			if !slices.Contains(p.assumptions, assumption) {
				p.assumptions = append(p.assumptions, assumption)
			}
		}
	}
}

// withoutDevices returns the group as if it needed nothing of DRA drivers.
func (g *podGroup) withoutDevices() *podGroup {
	without := *g
	without.devices, without.deviceCoupling, without.shares = nil, dra.Independent, nil
	without.requests = slices.DeleteFunc(slices.Clone(g.requests), func(asked cluster.Amount) bool {
		return g.devices.Provides(asked.Name) != nil
	})
	return &without
}

// nodesButForDevices yields the nodes that could ever hold a pod of the group, if it were not for its claims.
func (p *problem) nodesButForDevices(g *podGroup) iter.Seq[*cluster.Node] {
	return func(yield func(*cluster.Node) bool) {
		a := p.newAttempt(p.bestCase(), []*podGroup{g.withoutDevices()})
		for _, class := range a.states[0].classes {
			for _, node := range class.Members {
				if a.capacity(a.states[0], node, perNode) > 0 && !yield(a.view.Nodes[node]) {
					return
				}
			}
		}
	}
}

// assumeNoOtherDevices records why devices may yet appear: on a node whose driver is starting, or on a new one.
func (p *problem) assumeNoOtherDevices() {
	for _, g := range p.groups {
		if g.shares != nil {
			p.assumeNoOtherSharedGPUs(g)
		}
		if g.devices == nil {
			p.assumeNoDriver(g)
		} else if reason := p.whyDevicesMayAppear(g); reason != "" {
			p.assume(diag.KnownNodes, reason)
		}
	}
}

func (p *problem) whyDevicesMayAppear(g *podGroup) string {
	if len(g.devices.Claims) == 0 {
		return ""
	}
	poolsWithDevices := map[string]bool{}
	for _, node := range p.Cluster.Nodes {
		if g.devices.HasDevices(node) {
			poolsWithDevices[node.Pool()] = true
		}
	}
	for node := range p.nodesButForDevices(g) {
		if reason := g.devices.MayGainDevices(node); reason != "" {
			return reason
		}
		if !g.devices.HasDevices(node) && node.Pool() != "" && poolsWithDevices[node.Pool()] &&
			!node.Allocatable.Any(cluster.IsGPU) {
			return "node " + node.Name() + " has no ResourceSlice, unlike others of its pool, so its driver may be starting"
		}
	}
	for o := range p.offersFor(g.withoutDevices()) {
		if g.mayGetDevicesFrom(o) {
			return o.pool.Name + " may add nodes, whose devices are not known before they start"
		}
	}
	return ""
}

// assumeNoDriver is for a dump without DeviceClasses: a node with no device plugin may have a DRA driver.
func (p *problem) assumeNoDriver(g *podGroup) {
	const draSince = 34
	if !g.requests.Any(cluster.IsGPU) || p.Cluster.Minor < draSince ||
		cluster.Known[resourcev1.DeviceClass](p.Cluster, "") {
		return
	}
	hasPlugin := func(node *cluster.Node) bool {
		return node.Capacity.Any(cluster.IsGPU) || node.Allocatable.Any(cluster.IsGPU)
	}
	// A node need show no sign of its GPUs where neither classes nor slices could be listed, or where a dump with no
	// device plugin at all has no pods that would show a driver.
	unseen := p.Cluster.Hidden(kinds.For[resourcev1.DeviceClass](), "") &&
		p.Cluster.Hidden(kinds.For[resourcev1.ResourceSlice](), "") ||
		!cluster.Known[corev1.Pod](p.Cluster, "") && !slices.ContainsFunc(p.Cluster.Nodes, hasPlugin)
	withDriver := cluster.DerivedFromSetup(p.Cluster, nodesWithDRADriver)
	for _, node := range p.Cluster.Nodes {
		if !hasPlugin(node) && (unseen || withDriver[node.Name()] || node.MayOffer(nvidia.GPU)) && g.selector.Matches(node) {
			p.assumeThat(diag.KnownNodes, diag.Assumption{
				Reason: "a DRA driver may offer GPUs on node " + node.Name() + ", and the cluster's DeviceClasses are not known",
				Help: cmp.Or(p.Cluster.Coverage(kinds.For[resourcev1.DeviceClass]()).ListError,
					"add deviceclasses and resourceslices to the dump, or use willrun snapshot"),
			})
			return
		}
	}
}

// driverNodes are the names of the nodes that run a DaemonSet whose name shows a DRA driver.
type driverNodes map[string]bool

func nodesWithDRADriver(view *cluster.View) driverNodes {
	nodes := driverNodes{}
	for pod := range view.Pods() {
		if pod.Permanent && strings.Contains(pod.Name, "dra-driver") {
			nodes[pod.NodeName] = true
		}
	}
	return nodes
}

// mayGetDevicesFrom reports whether the pods could use a pool's new nodes, and these may have devices.
func (g *podGroup) mayGetDevicesFrom(o *offer) bool {
	if !o.exact {
		return o.mayTake()
	}
	// A machine that offers the resource itself has been tried, as a device plugin's.
	offered := o.possible[0].machine.Allocatable
	needsDriver := func(c *dra.Claim) bool { return c.Resource == "" || offered.Of(c.Resource) == 0 }
	return slices.ContainsFunc(g.devices.Claims, needsDriver) &&
		(len(o.pool.Members) == 0 || slices.ContainsFunc(o.pool.Members, g.devices.HasDevices))
}
