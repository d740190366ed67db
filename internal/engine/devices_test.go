package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

const gpuClass = "gpu.nvidia.com"

// gpuCluster has nodes of 8 GPUs under two PCIe roots, each with a UUID of its own. Every third node has one in use.
func gpuCluster(nodes int) *cluster.Store {
	store := cluster.NewStore()
	for _, kind := range kinds.All() {
		store.Cover(kind, cluster.Coverage{All: true})
	}
	store.Put(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "default"}})
	store.Put(&resourcev1.DeviceClass{
		ObjectMeta: metav1.ObjectMeta{Name: gpuClass},
		Spec: resourcev1.DeviceClassSpec{
			Selectors: selector("device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'"),
		},
	})
	for i := range nodes {
		name := fmt.Sprintf("node-%04d", i)
		store.Put(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: corev1.NodeStatus{
			Allocatable: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("64")},
		}})
		store.Put(gpuSlice(name))
		if i%3 != 2 {
			continue
		}
		meta := metav1.ObjectMeta{Namespace: "default", Name: "web-" + name}
		store.Put(&corev1.Pod{ObjectMeta: meta, Spec: corev1.PodSpec{NodeName: name}})
		store.Put(&resourcev1.ResourceClaim{ObjectMeta: meta, Status: resourcev1.ResourceClaimStatus{
			ReservedFor: []resourcev1.ResourceClaimConsumerReference{{Resource: "pods", Name: meta.Name}},
			Allocation: &resourcev1.AllocationResult{Devices: resourcev1.DeviceAllocationResult{
				Results: []resourcev1.DeviceRequestAllocationResult{
					{Driver: gpuClass, Pool: name, Device: fmt.Sprint("gpu-", i%8)},
				},
			}},
		}})
	}
	return store
}

func gpuSlice(node string) *resourcev1.ResourceSlice {
	slice := &resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: node}, Spec: resourcev1.ResourceSliceSpec{
		Driver: gpuClass, NodeName: &node, Pool: resourcev1.ResourcePool{Name: node, ResourceSliceCount: 1},
	}}
	for i := range 8 {
		slice.Spec.Devices = append(slice.Spec.Devices, resourcev1.Device{
			Name: fmt.Sprint("gpu-", i),
			Attributes: map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{
				"type":        {StringValue: new("gpu")},
				"productName": {StringValue: new("NVIDIA H100 80GB HBM3")},
				"uuid":        {StringValue: new(fmt.Sprint("GPU-", node, "-", i))},
				"pcieRoot":    {StringValue: new(fmt.Sprint("pci0000:", i/4))},
			},
			Capacity: map[resourcev1.QualifiedName]resourcev1.DeviceCapacity{"memory": {Value: resource.MustParse("81152Mi")}},
		})
	}
	return slice
}

func selector(expression string) []resourcev1.DeviceSelector {
	return []resourcev1.DeviceSelector{{CEL: &resourcev1.CELDeviceSelector{Expression: expression}}}
}

func gpuTemplate(count int64, expression string, constraints ...resourcev1.DeviceConstraint) kinds.Object {
	template := &resourcev1.ResourceClaimTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "gpus"}}
	template.Spec.Spec.Devices = resourcev1.DeviceClaim{Constraints: constraints, Requests: []resourcev1.DeviceRequest{{
		Name:    "gpu",
		Exactly: &resourcev1.ExactDeviceRequest{DeviceClassName: gpuClass, Count: count, Selectors: selector(expression)},
	}}}
	return template
}

func claimingGang(name string, pods int32) engine.Request {
	return engine.Request{Operation: engine.Apply, Object: &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "default", Name: name, Annotations: map[string]string{workload.GangAnnotation: "true"},
		},
		Spec: batchv1.JobSpec{Parallelism: &pods, Completions: &pods, Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			RestartPolicy:  corev1.RestartPolicyNever,
			Containers:     []corev1.Container{{Name: "main", Image: "trainer:1"}},
			ResourceClaims: []corev1.PodResourceClaim{{Name: "gpu", ResourceClaimTemplateName: new("gpus")}},
		}}},
	}}
}

const hasMemory = "device.capacity['gpu.nvidia.com'].memory.isGreaterThan(quantity('40Gi'))"

var sameRoot = resourcev1.DeviceConstraint{
	MatchAttribute: new(resourcev1.FullyQualifiedName("gpu.nvidia.com/pcieRoot")),
}

func TestAPlanTakesEachDeviceOnce(t *testing.T) {
	store := gpuCluster(3)
	store.Put(gpuTemplate(4, hasMemory, sameRoot))
	view := store.View()
	// One of the six roots has a GPU in use.
	for i, step := range []struct {
		job  string
		pods int32
		want diag.Verdict
	}{{"first", 3, diag.Runs}, {"second", 3, diag.Waits}, {"third", 2, diag.Runs}, {"fourth", 1, diag.Waits},
		{"first", 1, diag.Runs}, {"fifth", 2, diag.Runs}, {"sixth", 1, diag.Waits}} {
		result := engine.Engine{Cluster: view}.Check(claimingGang(step.job, step.pods))
		if result.Verdict != step.want {
			t.Fatalf("step %d is %s, want %s: %v", i, result.Verdict, step.want, result.Findings)
		}
		if result.Plan != nil {
			view = view.Apply(result.Plan.Changes()...)
		}
	}
	held := map[string]int{}
	for claim := range cluster.List[resourcev1.ResourceClaim](view, "") {
		for _, result := range ptr.Deref(claim.Status.Allocation, resourcev1.AllocationResult{}).Devices.Results {
			held[result.Pool+"/"+result.Device]++
		}
	}
	if len(held) != 21 || slices.Max(slices.Collect(maps.Values(held))) != 1 {
		t.Errorf("want 21 devices with one claim each, got %v", held)
	}
}

func TestAnAllocationThatIsCutShortProvesNothing(t *testing.T) {
	// Any 11 of 24 partitions fit the counter, so for 12 the allocator tries them all.
	store, slice := gpuCluster(1), gpuSlice("node-0000")
	counters := func(value string) map[string]resourcev1.Counter {
		return map[string]resourcev1.Counter{"slots": {Value: resource.MustParse(value)}}
	}
	slice.Spec.Pool.ResourceSliceCount = 2
	counterSlice := slice.DeepCopy()
	counterSlice.Name, counterSlice.Spec.Devices = "counters", nil
	counterSlice.Spec.SharedCounters = []resourcev1.CounterSet{{Name: "gpu", Counters: counters("11")}}
	slice.Spec.Devices = slices.Repeat(slice.Spec.Devices, 3)
	for i := range slice.Spec.Devices {
		slice.Spec.Devices[i].Name = fmt.Sprint("part-", i)
		slice.Spec.Devices[i].ConsumesCounters = []resourcev1.DeviceCounterConsumption{
			{CounterSet: "gpu", Counters: counters("1")},
		}
	}
	store.Put(slice)
	store.Put(counterSlice)
	for count, want := range map[int64]diag.Verdict{11: diag.Runs, 12: diag.Unknown, 25: diag.Never} {
		store.Put(gpuTemplate(count, "true"))
		if result := (engine.Engine{Cluster: store.View()}).Check(claimingGang("train", 1)); result.Verdict != want {
			t.Errorf("%d partitions: got %s, want %s: %v", count, result.Verdict, want, result.Findings)
		}
	}
}

func TestASelectorThatCostsTooMuchProvesNothing(t *testing.T) {
	// This reads each device's UUID, so that no two share an evaluation, and compares long texts.
	text := "'" + strings.Repeat("x", 3000) + "'"
	expression := "(device.attributes['gpu.nvidia.com'].uuid + " + text + ").contains(" + text + " + 'y')"
	for nodes, want := range map[int]diag.Verdict{1: diag.Never, 100: diag.Unknown} {
		store := gpuCluster(nodes)
		store.Put(gpuTemplate(1, expression))
		if result := (engine.Engine{Cluster: store.View()}).Check(claimingGang("train", 1)); result.Verdict != want {
			t.Errorf("%d nodes: got %s, want %s", nodes, result.Verdict, want)
		}
	}
}

// BenchmarkDevices is on 1,000 nodes of 8 GPUs. Each check has a selector that was not seen before.
func BenchmarkDevices(b *testing.B) {
	for _, c := range []struct {
		name, selector string
		pods           int32
		count          int64
		constraints    []resourcev1.DeviceConstraint
		want           diag.Verdict
	}{
		{"gang-of-64", hasMemory, 64, 8, nil, diag.Runs},
		{"too-many", hasMemory, 64, 9, nil, diag.Never},
		{"no-such-product", "device.attributes['gpu.nvidia.com'].productName == 'H100'", 64, 8, nil, diag.Never},
		{"constraint-not-met", hasMemory, 64, 5, []resourcev1.DeviceConstraint{sameRoot}, diag.Never},
	} {
		b.Run(c.name, func(b *testing.B) {
			view, request := gpuCluster(1000).View(), claimingGang("train", c.pods)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				template := gpuTemplate(c.count, fmt.Sprintf("%s && %d >= 0", c.selector, i), c.constraints...)
				result := engine.Engine{Cluster: view.Apply(cluster.PutObject(template))}.Check(request)
				if result.Verdict != c.want {
					b.Fatalf("got %s, want %s: %v", result.Verdict, c.want, result.Findings)
				}
			}
		})
	}
}
