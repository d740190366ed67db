//go:build integration

package scenario

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

var forceDevices = flag.Bool("devices", false, "give every scenario DRA devices")

// All scenarios share the DeviceClasses, since Kueue's mappings name them. Devices belong to a scenario's own nodes.
const (
	driver       = "dra.example.com"
	deviceClass  = "accelerator"
	backed       = corev1.ResourceName("example.com/accelerator")
	devicesQuota = corev1.ResourceName(deviceClass + corev1.ResourceClaimsPerClass)
	claimsQuota  = corev1.ResourceName("count/resourceclaims.resource.k8s.io")

	// deviceClassMappings lets claims draw on the same quota as other GPUs.
	deviceClassMappings = "  deviceClassMappings: [{name: " + string(gpu) + ", deviceClassNames: [" + deviceClass + "]}]\n"
	deviceClasses       = `---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: ` + deviceClass + `}
spec:
  extendedResourceName: ` + string(backed) + `
  selectors: [{cel: {expression: "device.driver == '` + driver + `'"}}]
---
{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: unmapped}}
`
)

// devices is the DRA part of a scenario.
type devices struct {
	// objects are the slices, and the workload's template or claim.
	objects []client.Object
	holders []deviceHolder
	// claim is what the workload's pods ask for, and quota what bounds it. Either may be nil.
	claim *resourcev1.ResourceClaimSpec
	quota *corev1.ResourceQuota
}

// deviceHolder is a bound pod with an allocated claim.
type deviceHolder struct {
	pod    *corev1.Pod
	device string
}

// addDevices has the workload get its GPUs from a DRA driver. It draws from a stream of its own.
func (g *generator) addDevices(seed uint64) {
	defer func(main *rand.Rand) { g.Rand = main }(g.Rand)
	g.Rand = rand.New(rand.NewPCG(seed, 0xde71ce5))
	// Kueue assigns a topology with no regard to devices, which is mostly beyond prediction.
	if !g.chance(g.often(15)) && !*forceDevices || !g.dense && slices.ContainsFunc(g.queues, isA[*kueue.Topology]) {
		return
	}
	g.devices = &devices{}
	kind := pick(g, "whole", "whole", "whole", "partitions", "shareable")
	for _, node := range g.nodes {
		g.addResourceSlices(node, kind)
	}
	switch mode := g.IntN(10); {
	case mode < 2 && kind != "shareable":
		g.useExtendedResource()
	case mode < 4 && (g.queues == nil || g.chance(25)):
		claim := &resourcev1.ResourceClaim{ObjectMeta: g.namespaced("claim"), Spec: g.claimSpec(kind)}
		g.devices.objects = append(g.devices.objects, claim)
		g.useClaim(corev1.PodResourceClaim{Name: "gpu", ResourceClaimName: &claim.Name})
	default:
		template := &resourcev1.ResourceClaimTemplate{ObjectMeta: g.namespaced("claim")}
		template.Spec.Spec = g.claimSpec(kind)
		g.devices.objects, g.devices.claim = append(g.devices.objects, template), &template.Spec.Spec
		g.useClaim(corev1.PodResourceClaim{Name: "gpu", ResourceClaimTemplateName: &template.Name})
		if g.chance(20) {
			g.devices.quota = &corev1.ResourceQuota{ObjectMeta: g.namespaced("devices"), Spec: corev1.ResourceQuotaSpec{
				Hard: corev1.ResourceList{devicesQuota: count(pick(g, 2, 4, 8)), claimsQuota: count(100)},
			}}
		}
	}
}

func slots(n int) map[string]resourcev1.Counter {
	return map[string]resourcev1.Counter{"slots": {Value: count(n)}}
}

// addResourceSlices gives a node as many devices as it has GPUs, and holders for some.
func (g *generator) addResourceSlices(node *corev1.Node, kind string) {
	slice := &resourcev1.ResourceSlice{ObjectMeta: g.meta(node.Name), Spec: resourcev1.ResourceSliceSpec{
		Driver: driver, NodeName: &node.Name, Pool: resourcev1.ResourcePool{Name: node.Name, ResourceSliceCount: 1},
	}}
	if kind == "partitions" {
		slice.Spec.Pool.ResourceSliceCount++
		counters := slice.DeepCopy()
		counters.Name += "-counters"
		counters.Spec.SharedCounters = []resourcev1.CounterSet{{Name: "gpu", Counters: slots(pick(g, 4, 6))}}
		g.devices.objects = append(g.devices.objects, counters)
	}
	busy := pick(g, 0, 25, 50)
	for i := range node.Status.Allocatable.Name(gpu, resource.DecimalSI).Value() {
		device := resourcev1.Device{
			Name: fmt.Sprint("gpu-", i),
			Attributes: map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{
				"pool": {StringValue: new(node.Labels[poolLabel])}, "numa": {IntValue: new(i / 2)},
			},
			Capacity: map[resourcev1.QualifiedName]resourcev1.DeviceCapacity{"memory": {Value: gibibytes(pick(g, 40, 80, 80))}},
		}
		if g.chance(10) {
			device.Taints = []resourcev1.DeviceTaint{{Key: "reserved", Effect: resourcev1.DeviceTaintEffectNoSchedule}}
		}
		switch kind {
		case "partitions":
			device.ConsumesCounters = []resourcev1.DeviceCounterConsumption{{CounterSet: "gpu", Counters: slots(pick(g, 1, 2))}}
		case "shareable":
			device.AllowMultipleAllocations = new(true)
		}
		if kind != "shareable" && (kind == "whole" || i < 2) && g.chance(busy) {
			g.addHolder(node, device.Name)
		}
		slice.Spec.Devices = append(slice.Spec.Devices, device)
	}
	g.devices.objects = append(g.devices.objects, slice)
}

func (g *generator) addHolder(node *corev1.Node, device string) {
	pod := g.boundPod(node, "holder", nil)
	pod.Spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "gpu", ResourceClaimName: &pod.Name}}
	pod.Spec.PriorityClassName = pick(g, "", "low")
	if g.chance(15) {
		pod.Spec.PriorityClassName = "high"
		pod.OwnerReferences = []metav1.OwnerReference{
			{APIVersion: "apps/v1", Kind: "DaemonSet", Name: "holder", UID: "2", Controller: new(true)},
		}
	}
	g.devices.holders = append(g.devices.holders, deviceHolder{pod, device})
}

func (g *generator) claimSpec(kind string) (spec resourcev1.ResourceClaimSpec) {
	request := resourcev1.ExactDeviceRequest{DeviceClassName: deviceClass, Count: pick[int64](g, 1, 1, 2, 2, 3, 4)}
	// Kueue evaluates selectors on the devices of all scenarios, and refuses most of the rest.
	percent := 30
	if g.queues != nil {
		percent = 8
	} else if g.chance(50) {
		request.Selectors = []resourcev1.DeviceSelector{{CEL: &resourcev1.CELDeviceSelector{Expression: pick(g,
			"device.attributes['"+driver+"'].pool == '"+pick(g, "a", "b")+"'",
			"device.capacity['"+driver+"'].memory.isGreaterThan(quantity('40Gi'))",
			"device.attributes['"+driver+"'].numa > 0")}}}
	}
	if g.chance(30) {
		request.Tolerations = []resourcev1.DeviceToleration{{Key: "reserved", Operator: resourcev1.DeviceTolerationOpExists}}
	}
	if kind == "shareable" {
		request.Capacity = &resourcev1.CapacityRequirements{
			Requests: map[resourcev1.QualifiedName]resource.Quantity{"memory": gibibytes(pick(g, 20, 40, 60))},
		}
	}
	if g.chance(5) {
		request.DeviceClassName = "unmapped"
	}
	spec.Devices.Requests = []resourcev1.DeviceRequest{{Name: "gpu", Exactly: &request}}
	numa := resourcev1.FullyQualifiedName(driver + "/numa")
	switch {
	case g.chance(percent / 2):
		request.AllocationMode, request.Count = resourcev1.DeviceAllocationModeAll, 0
	case g.chance(percent):
		spec.Devices.Requests[0] = resourcev1.DeviceRequest{Name: "gpu", FirstAvailable: []resourcev1.DeviceSubRequest{
			{Name: "first", DeviceClassName: deviceClass, Count: pick[int64](g, 2, 4, 8)},
			{Name: "second", DeviceClassName: deviceClass, Count: request.Count, Selectors: request.Selectors},
		}}
	case g.chance(35):
		spec.Devices.Constraints = []resourcev1.DeviceConstraint{
			pick(g, resourcev1.DeviceConstraint{MatchAttribute: &numa}, resourcev1.DeviceConstraint{DistinctAttribute: &numa}),
		}
	}
	return spec
}

func (g *generator) useClaim(claim corev1.PodResourceClaim) {
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		delete(spec.Containers[0].Resources.Limits, gpu)
		spec.ResourceClaims = []corev1.PodResourceClaim{claim}
	})
}

// useExtendedResource gives some nodes a device plugin for it too.
func (g *generator) useExtendedResource() {
	for _, node := range g.nodes {
		if g.chance(20) {
			node.Status.Allocatable[backed], node.Status.Capacity[backed] = count(2), count(2)
		}
	}
	// Kueue maps it only where it is requested.
	requested := g.chance(70)
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		if limits := spec.Containers[0].Resources.Limits; limits != nil && !limits.Name(gpu, resource.DecimalSI).IsZero() {
			limits[backed] = limits[gpu]
			delete(limits, gpu)
			if requested {
				spec.Containers[0].Resources.Requests[backed] = limits[backed]
			}
		}
	})
}

// buildDevices comes after the bound pods, whose UIDs the claims need.
func (s *fixture) buildDevices() error {
	if s.devices == nil {
		return nil
	}
	err := createAll(s, s.devices.objects)
	for _, holder := range s.devices.holders {
		if slices.Contains(s.boundPods, holder.pod) {
			err = errors.Join(err, s.allocate(holder))
		}
	}
	if s.devices.quota != nil {
		err = errors.Join(err, s.create(s.devices.quota))
	}
	return errors.Join(err, s.awaitDeviceQuota())
}

func (s *fixture) allocate(holder deviceHolder) error {
	pod := holder.pod
	claim := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{
		Namespace: pod.Namespace, Name: pod.Name, Labels: pod.Labels, Finalizers: []string{resourcev1.Finalizer},
		OwnerReferences: []metav1.OwnerReference{
			{APIVersion: "v1", Kind: "Pod", Name: pod.Name, UID: pod.UID, Controller: new(true)},
		},
	}}
	claim.Spec.Devices.Requests = []resourcev1.DeviceRequest{
		{Name: "gpu", Exactly: &resourcev1.ExactDeviceRequest{DeviceClassName: deviceClass}},
	}
	if err := s.create(claim); err != nil {
		return err
	}
	patch := client.MergeFrom(claim.DeepCopy())
	claim.Status.ReservedFor = []resourcev1.ResourceClaimConsumerReference{
		{Resource: "pods", Name: pod.Name, UID: pod.UID},
	}
	claim.Status.Allocation = &resourcev1.AllocationResult{Devices: resourcev1.DeviceAllocationResult{
		Results: []resourcev1.DeviceRequestAllocationResult{
			{Request: "gpu", Driver: driver, Pool: pod.Spec.NodeName, Device: holder.device},
		},
	}}
	return s.Client.Status().Patch(s.ctx, claim, patch)
}

// resourceClaims returns the scenario's ResourceClaims, as the API server has them.
func (s *fixture) resourceClaims() []resourcev1.ResourceClaim {
	var own, others resourcev1.ResourceClaimList
	must(s.Client.List(s.ctx, &own, client.InNamespace(s.name)))
	must(s.Client.List(s.ctx, &others, client.InNamespace(otherNamespace), client.MatchingLabels{scenarioLabel: s.name}))
	return append(own.Items, others.Items...)
}

func (s *fixture) awaitDeviceQuota() error {
	if s.devices.quota == nil {
		return nil
	}
	claims := slices.DeleteFunc(s.resourceClaims(), func(claim resourcev1.ResourceClaim) bool {
		return claim.Namespace != s.name
	})
	return s.until("the ResourceQuota has counted the claims", func() bool {
		quota := s.devices.quota
		return s.cached(quota) && len(quota.Status.Used) > 0 &&
			quota.Status.Used.Name(claimsQuota, resource.DecimalSI).Value() == int64(len(claims))
	})
}

func (s *fixture) readBackDevices() (objects []client.Object) {
	if s.devices == nil {
		return nil
	}
	objects = slices.DeleteFunc(slices.Clone(s.devices.objects), isA[*resourcev1.ResourceClaim])
	for _, claim := range s.resourceClaims() {
		objects = append(objects, &claim)
	}
	if s.devices.quota != nil {
		objects = append(objects, s.devices.quota.DeepCopy())
	}
	return objects
}

// observeClaims asks the API server whether a quota refuses the claim of a pod that the scheduler has not tried.
func (s *fixture) observeClaims(pods []corev1.Pod, evidence string) state {
	lacksClaim := func(pod corev1.Pod) bool { return len(pod.Status.ResourceClaimStatuses) == 0 }
	mayYetBind := func(pod corev1.Pod) bool {
		return !lacksClaim(pod) && pod.Spec.NodeName == "" && unschedulable(&pod) == ""
	}
	if s.devices == nil || s.devices.quota == nil || !slices.ContainsFunc(pods, lacksClaim) ||
		slices.ContainsFunc(pods, mayYetBind) {
		return state{evidence: evidence}
	}
	trial := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Namespace: s.name, Name: "trial"}}
	trial.Spec = *s.devices.claim.DeepCopy()
	if err := s.create(trial, client.DryRunAll); err != nil {
		if rejected, failure := refusal(err); failure == nil {
			return rejected
		}
	}
	return state{evidence: evidence}
}

// releaseDevices deletes the claims of pods that are gone, as the garbage collector would.
// The controller deallocates the shared one.
func (s *fixture) releaseDevices() error {
	if s.devices == nil {
		return nil
	}
	pods := s.pods()
	err := s.until("the claims are released", func() bool {
		done := true
		for _, claim := range s.resourceClaims() {
			switch {
			case len(claim.OwnerReferences) == 0:
				done = done && claim.Status.Allocation == nil
			case !slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return metav1.IsControlledBy(&claim, &pod) }):
				done = false
				_ = s.Remove(s.ctx, &claim) // A conflict with the controller is tried again.
			}
		}
		return done
	})
	return errors.Join(err, s.awaitDeviceQuota())
}

func (s *fixture) cleanupDevices() error {
	if s.devices == nil {
		return nil
	}
	return errors.Join(s.releaseDevices(), s.removeAll(&resourcev1.ResourceSlice{}))
}
