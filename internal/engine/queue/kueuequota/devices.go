package kueuequota

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

var devicesRefused = &rules.Rule{
	Name: "kueue-devices-refused", Severity: diag.Error, Verdict: diag.Never, RestsOn: diag.KnownQuota,
	Doc: "Kueue cannot charge the pods' DRA devices, and so never admits them: a class has no entry in its " +
		"deviceClassMappings, or a claim is shared, has alternatives, or asks for all devices or admin access.",
	Example: "resourceClaims:\n- name: channel\n  resourceClaimTemplateName: imex  # its class has no mapping",
}

// deviceCharge turns a set's DRA devices into quota.
// Mirrors GetResourceRequestsForResourceClaimTemplates, ResolveExtendedResourceQuota and
// GetCounterResourcesForWorkload, sigs.k8s.io/kueue@v0.19.2 pkg/dra.
type deviceCharge struct {
	view   *cluster.View
	config *kueuerules.Configuration
	set    *podSet
}

// deviceProblem is why Kueue refuses a set's devices, or why it cannot be told what they cost.
type deviceProblem struct {
	claim   *dra.Claim
	reason  string
	help    string
	refused bool
}

// chargeDevices adds to what each pod of the sets is charged.
func chargeDevices(ctx workload.Context, config *kueuerules.Configuration, sets []*podSet, asPods bool) {
	if !slices.ContainsFunc(sets, func(set *podSet) bool { return set.showsDevices(ctx.Cluster, asPods) }) {
		return
	}
	for _, set := range sets {
		chargeSet(ctx, config, set)
	}
}

// showsDevices mirrors NeedsDRAReconcile, of the same package. It comes before limits stand in for missing requests.
func (s *podSet) showsDevices(view *cluster.View, asPods bool) bool {
	written := &s.Template.Spec
	if asPods {
		written = s.spec
	}
	for container := range workload.Containers(written) {
		for name, quantity := range container.Resources.Requests {
			if !quantity.IsZero() && cluster.IsExtended(name) && dra.ClassOf(view, name) != "" {
				return true
			}
		}
	}
	return len(written.ResourceClaims) > 0
}

func chargeSet(ctx workload.Context, config *kueuerules.Configuration, set *podSet) {
	c := deviceCharge{ctx.Cluster, config, set}
	for _, claim := range dra.ClaimsOf(ctx.Cluster, ctx.Namespace, set.spec) {
		c.addClaim(claim)
	}
	if c.isOff("KueueDRAIntegration") || c.isOff("KueueDRAIntegrationExtendedResource") {
		return
	}
	for _, claim := range dra.ExtendedClaims(ctx.Cluster, set.Requests) {
		if cluster.IsExtended(claim.Resource) {
			c.addExtended(claim)
		}
	}
}

func (c deviceCharge) isOff(gate string) bool {
	on, set := c.config.FeatureGates[gate]
	return set && !on
}

func (c deviceCharge) doubt(claim *dra.Claim, format string, args ...any) {
	c.set.deviceProblems = append(c.set.deviceProblems, deviceProblem{claim: claim, reason: fmt.Sprintf(format, args...)})
}

func (c deviceCharge) refuse(claim *dra.Claim, help, format string, args ...any) {
	c.set.deviceProblems = append(c.set.deviceProblems, deviceProblem{claim, fmt.Sprintf(format, args...), help, true})
}

func (c deviceCharge) mappingOf(class string) *v1alpha1.KueueDeviceClassMapping {
	mappings := c.config.Resources.DeviceClassMappings
	for i := range mappings {
		if slices.Contains(mappings[i].DeviceClassNames, class) {
			return &mappings[i]
		}
	}
	return nil
}

func (c deviceCharge) addClaim(claim *dra.Claim) {
	switch {
	case c.isOff("KueueDRAIntegration"):
		c.doubt(claim, "Kueue's DRA integration is off, so its release decides whether it refuses or ignores %s", claim)
	case !c.config.Shown && len(c.config.Resources.DeviceClassMappings) == 0:
		c.doubt(claim, "Kueue charges %s by its deviceClassMappings, which neither its ConfigMap nor the policy shows", claim)
	case len(c.config.Resources.DeviceClassMappings) == 0 && !c.config.FeatureGates["KueueDRAIntegration"]:
		c.doubt(claim, "Kueue has no deviceClassMappings, so 0.19 never admits %s, and an older release may ignore it", claim)
	case claim.Shared != nil:
		c.refuse(claim, "use a ResourceClaimTemplate", "Kueue does not admit pods that name a ResourceClaim")
	case claim.Spec == nil:
		c.doubt(claim, "it is not known what Kueue charges for %s", claim)
	default:
		for _, request := range claim.Spec.Devices.Requests {
			c.addRequest(claim, request.Exactly)
		}
	}
}

func (c deviceCharge) addRequest(claim *dra.Claim, request *resourcev1.ExactDeviceRequest) {
	const exactCount = "ask for an exact count of one class"
	switch {
	case request == nil:
		c.refuse(claim, exactCount, "Kueue does not admit %s, which has firstAvailable", claim)
		return
	case request.AllocationMode == resourcev1.DeviceAllocationModeAll:
		c.refuse(claim, exactCount, "Kueue does not admit %s, which asks for all devices", claim)
		return
	case ptr.Deref(request.AdminAccess, false):
		c.refuse(claim, "run it outside the queue", "Kueue does not admit %s, which asks for admin access", claim)
		return
	}
	if len(request.Selectors) > 0 {
		if devices, _, known := dra.MatchingCounters(c.view, request, "", ""); !known || devices < request.Count {
			c.doubt(claim, "Kueue holds it back unless enough devices match the selectors of %s, and none fails them", claim)
		}
	}
	switch mapping := c.mappingOf(request.DeviceClassName); {
	case mapping == nil:
		c.refuse(claim, "ask the cluster's administrator to map the class, and to give the queue quota for it",
			"%s asks for the DeviceClass %s, which is not in Kueue's deviceClassMappings", claim, request.DeviceClassName)
	case len(mapping.Sources) == 0:
		c.add(mapping.Name, 1, request.Count)
	default:
		c.addCounters(claim, request, mapping)
	}
}

// addCounters charges, for each device, the most that any matching one draws from a counter.
func (c deviceCharge) addCounters(
	claim *dra.Claim, request *resourcev1.ExactDeviceRequest, mapping *v1alpha1.KueueDeviceClassMapping,
) {
	for _, source := range mapping.Sources {
		counter := source.Counter
		if counter == nil || c.isOff("KueueDRAIntegrationPartitionableDevices") {
			c.doubt(claim, "Kueue charges %s by a source that is not modelled", claim)
			continue
		}
		var selectors []resourcev1.DeviceSelector
		if counter.DeviceSelector.CEL != nil {
			selectors = append(selectors, counter.DeviceSelector)
		}
		devices, largest, known := dra.MatchingCounters(c.view, request, counter.Driver, counter.Name, selectors...)
		if !known || devices < request.Count || largest == nil {
			c.doubt(claim, "Kueue holds it back until enough devices of %s show the counter %s", claim, counter.Name)
			continue
		}
		c.add(mapping.Name, cluster.AmountOf(mapping.Name, *largest).Value, request.Count)
	}
}

// addExtended charges a resource that a class backs under the name of its mapping, whatever the settings exclude.
func (c deviceCharge) addExtended(claim *dra.Claim) {
	request, name := claim.Spec.Devices.Requests[0].Exactly, claim.Resource
	if mapping := c.mappingOf(request.DeviceClassName); mapping != nil {
		if len(mapping.Sources) > 0 {
			c.refuse(claim, "use a ResourceClaimTemplate", "Kueue charges the DeviceClass %s by its partitions, "+
				"and does not admit %s, which that class backs", request.DeviceClassName, claim)
		}
		name = mapping.Name
	}
	// What claims have been charged under the same name stays.
	charged := charges(corev1.ResourceList{claim.Resource: *resource.NewQuantity(request.Count, resource.DecimalSI)},
		&c.config.Resources).Of(claim.Resource)
	c.set.each = slices.DeleteFunc(c.set.each.Add(cluster.Amount{Name: claim.Resource, Value: -charged}),
		func(amount cluster.Amount) bool { return amount == cluster.Amount{Name: claim.Resource} })
	c.add(name, 1, request.Count)
}

func (c deviceCharge) add(name corev1.ResourceName, each, devices int64) {
	// This saturates at a size that is above any quota and still adds up.
	devices = min(devices, math.MaxInt64>>16/max(each, 1))
	c.set.each = c.set.each.Add(cluster.Amount{Name: name, Value: max(each*devices, 0)})
}

// checkDevices reports devices that Kueue refuses, and records those whose cost is not known.
func (p *prediction) checkDevices() bool {
	mayBeMapped := len(p.config.Resources.DeviceClassMappings) > 0 && !cluster.Known[resourcev1.DeviceClass](p.Cluster, "")
	for _, set := range p.sets {
		if mayBeMapped && set.Requests.Any(cluster.IsExtended) {
			p.assume(diag.KnownQuota|diag.Starts,
				"Kueue may charge its devices by its deviceClassMappings, and the cluster's DeviceClasses are not known")
		}
		for _, problem := range set.deviceProblems {
			if !problem.refused {
				p.assume(diag.Starts, "%s", problem.reason)
				continue
			}
			at := cmp.Or(problem.claim.Path(), set.RequestPath(problem.claim.Resource))
			p.pass.Pods(set.PodSet).ReportAs(devicesRefused, at, "%s", problem.reason).Helpf("%s", problem.help)
			return false
		}
	}
	return true
}

// explainUncovered adds what DRA has to do with a resource that the queue does not cover.
func (p *prediction) explainUncovered(finding *diag.Finding, name corev1.ResourceName) {
	class := dra.ClassOf(p.Cluster, name)
	switch mapping := (deviceCharge{config: &p.config}).mappingOf(class); {
	case class == "":
	case !p.config.ResourcesStated():
		p.assume(diag.KnownQuota, "Kueue may charge the devices of DeviceClass %s under another name", class)
	case mapping != nil && mapping.Name != name:
		finding.Helpf("write %s in requests too: only then does Kueue charge it as %s", name, mapping.Name)
	}
}
