//go:build integration

package scenario

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var withVolumes = flag.Int("volumes", 15, "the share of the scenarios, in percent, whose workload has a claim")

// volumeStream tells the volumes' random numbers from the other features'.
const volumeStream = 0x766f6c

// storagePlan is what is drawn once for a scenario. Each submission then gets a class, volumes and a claim of its own,
// so that what the first has bound is not in the way of the second.
type storagePlan struct {
	driver string
	// static means local disks, and missing that there is no class at all.
	static, missing, immediate bool
	zones                      []string
	// disks are the sizes of the local disks by node, and room that of the class by zone, in GiB.
	disks map[string][]int
	room  map[string]int
	// quota, unless 0, is the GiB that the namespace may have of the class.
	quota  int
	shared bool
	mode   corev1.PersistentVolumeAccessMode
	// claims is how many each pod has, of size GiB each.
	claims, size int
}

// addVolumes gives the workload claims that are not bound yet.
func (g *generator) addVolumes(seed uint64) {
	v := &generator{Rand: rand.New(rand.NewPCG(seed, volumeStream)), scenario: g.scenario}
	if !v.chance(g.often(*withVolumes)) {
		return
	}
	plan := v.planStorage()
	if !plan.static && v.chance(45) {
		v.addAttachLimits(plan.driver)
	}
	if plan.room != nil {
		v.storage = append(v.storage, &storagev1.CSIDriver{
			ObjectMeta: metav1.ObjectMeta{Name: plan.driver}, Spec: storagev1.CSIDriverSpec{StorageCapacity: ptr.To(true)},
		})
	}
	g.storage = slices.Concat(v.storage, v.storageFor(submittedNow, plan), v.storageFor(submittedLater, plan))
	if templateOf(g.workload("")[0]).Spec.Affinity.PodAffinity != nil {
		g.storage = append(g.storage, v.storageFor(submittedBeside, plan)...)
	}
	plain := g.workload
	g.workload = func(name string) []client.Object {
		objects := plain(name)
		for _, object := range objects {
			spec := specOf(object)
			spec.Volumes = append(spec.Volumes, v.volumesFor(name, plan)...)
		}
		return objects
	}
}

func specOf(object client.Object) *corev1.PodSpec {
	if pod, ok := object.(*corev1.Pod); ok {
		return &pod.Spec
	}
	return &templateOf(object).Spec
}

func (g *generator) planStorage() *storagePlan {
	plan := &storagePlan{
		driver: g.name + ".disk.example.com", mode: corev1.ReadWriteOnce,
		size: pick(g, 10, 20), claims: pick(g, 1, 1, 1, 2), shared: g.chance(40),
	}
	switch kind := g.IntN(100); {
	case kind < 35:
		plan.static, plan.disks = true, map[string][]int{}
		for _, node := range g.nodes {
			for range pick(g, 0, 1, 2, 2, 4) {
				plan.disks[node.Name] = append(plan.disks[node.Name], pick(g, 10, 20, 20, 40))
			}
		}
	case kind < 60:
		// There is room for none, or for all: the stand-in for the driver does not report what is left.
		plan.room = map[string]int{"east": pick(g, 5, 1000, 1000), "west": pick(g, 5, 1000, 1000)}
	case kind < 64:
		plan.missing = true
	case kind < 74:
		plan.immediate, plan.zones = true, []string{pick(g, "east", "west")}
	}
	if !plan.static && !plan.immediate && g.chance(35) {
		plan.zones = pick(g, []string{"east"}, []string{"west"}, []string{"east", "west"})
	}
	if g.chance(15) && !plan.shared {
		plan.quota = pick(g, 10, 20, 40, 60)
	}
	// The scheduler binds a shared claim for the first pod alone, and no volume is attached here.
	if plan.shared && !startsWithOnePod(g.workload("")) {
		plan.mode, plan.shared = corev1.ReadWriteMany, !plan.static && !plan.immediate
		if !plan.shared {
			plan.mode = corev1.ReadWriteOnce
		}
	}
	return plan
}

func startsWithOnePod(objects []client.Object) bool {
	job, isJob := objects[0].(*batchv1.Job)
	return len(objects) == 1 && (!isJob || *job.Spec.Parallelism == 1 || isWorkQueue(job)) ||
		isA[*appsv1.Deployment](objects[0])
}

// addAttachLimits gives the nodes a limit, and some of the bound pods a volume that counts against it.
func (g *generator) addAttachLimits(driver string) {
	for _, node := range g.nodes {
		limit := &storagev1.VolumeNodeResources{Count: ptr.To(pick[int32](g, 1, 1, 2, 3))}
		g.storage = append(g.storage, &storagev1.CSINode{
			ObjectMeta: metav1.ObjectMeta{Name: node.Name},
			Spec: storagev1.CSINodeSpec{
				Drivers: []storagev1.CSINodeDriver{{Name: driver, NodeID: node.Name, Allocatable: limit}},
			},
		})
	}
	for _, pod := range g.boundPods {
		if !g.chance(60) {
			continue
		}
		claim := &corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
			Spec:       claimSpec("", corev1.ReadWriteOnce, 1),
		}
		volume := volumeFor(claim, pod.Name, driver)
		claim.Spec.VolumeName = volume.Name
		g.storage = append(g.storage, volume, claim)
		pod.Spec.Volumes = append(pod.Spec.Volumes, mount("data", claim.Name))
	}
}

func claimSpec(class string, mode corev1.PersistentVolumeAccessMode, size int) corev1.PersistentVolumeClaimSpec {
	return corev1.PersistentVolumeClaimSpec{
		StorageClassName: &class, AccessModes: []corev1.PersistentVolumeAccessMode{mode},
		Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: gibibytes(size)}},
	}
}

func volumeFor(claim *corev1.PersistentVolumeClaim, name, driver string) *corev1.PersistentVolume {
	return &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PersistentVolumeSpec{
			StorageClassName: *claim.Spec.StorageClassName, AccessModes: claim.Spec.AccessModes,
			Capacity: claim.Spec.Resources.Requests,
			ClaimRef: &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				CSI: &corev1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: name},
			},
		},
	}
}

func mount(name, claim string) corev1.Volume {
	source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}}
}

func onNodesWith(key string, values ...string) *corev1.VolumeNodeAffinity {
	requirement := corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: values}
	return &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{requirement}}},
	}}
}

func (plan *storagePlan) class(name string) *storagev1.StorageClass {
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Provisioner: plan.driver}
	if plan.static {
		class.Provisioner = "kubernetes.io/no-provisioner"
	}
	if !plan.immediate {
		class.VolumeBindingMode = ptr.To(storagev1.VolumeBindingWaitForFirstConsumer)
	}
	if plan.zones != nil {
		class.AllowedTopologies = []corev1.TopologySelectorTerm{{
			MatchLabelExpressions: []corev1.TopologySelectorLabelRequirement{
				{Key: corev1.LabelTopologyZone, Values: plan.zones},
			},
		}}
	}
	return class
}

// storageFor returns the class of one submission, and all that belongs to it.
func (g *generator) storageFor(submission string, plan *storagePlan) (objects []client.Object) {
	class := g.name + "-" + submission
	if !plan.missing {
		objects = append(objects, plan.class(class))
	}
	for _, node := range g.nodes {
		for i, size := range plan.disks[node.Name] {
			like := &corev1.PersistentVolumeClaim{Spec: claimSpec(class, corev1.ReadWriteOnce, size)}
			disk := volumeFor(like, fmt.Sprint(node.Name, "-", submission, i), "")
			disk.Spec.ClaimRef, disk.Spec.CSI = nil, nil
			disk.Spec.Local = &corev1.LocalVolumeSource{Path: "/mnt/disk"}
			disk.Spec.NodeAffinity = onNodesWith(corev1.LabelHostname, node.Name)
			objects = append(objects, disk)
		}
	}
	for zone, room := range plan.room {
		objects = append(objects, &storagev1.CSIStorageCapacity{
			ObjectMeta: g.namespaced(submission + "-" + zone), StorageClassName: class, Capacity: new(gibibytes(room)),
			NodeTopology: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelTopologyZone: zone}},
		})
	}
	if plan.quota > 0 {
		entry := corev1.ResourceName(class + ".storageclass.storage.k8s.io/requests.storage")
		objects = append(objects, &corev1.ResourceQuota{
			ObjectMeta: g.namespaced("storage-" + submission),
			Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{entry: gibibytes(plan.quota)}},
		})
	}
	for i := 0; i < plan.claims && plan.shared; i++ {
		objects = append(objects, &corev1.PersistentVolumeClaim{
			ObjectMeta: g.namespaced(fmt.Sprint(submission, i)), Spec: claimSpec(class, plan.mode, plan.size),
		})
	}
	return objects
}

func (g *generator) volumesFor(submission string, plan *storagePlan) (volumes []corev1.Volume) {
	class := g.name + "-" + submission
	for i := range plan.claims {
		volume := mount(fmt.Sprint("data", i), fmt.Sprint(class, i))
		if !plan.shared {
			template := &corev1.PersistentVolumeClaimTemplate{Spec: claimSpec(class, plan.mode, plan.size)}
			volume.VolumeSource = corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: template}}
		}
		volumes = append(volumes, volume)
	}
	return volumes
}

// buildStorage creates the scenario's storage, waits for the controllers to take it in, and starts its driver.
func (s *fixture) buildStorage() error {
	if len(s.storage) == 0 {
		return nil
	}
	ctx, cancel := context.WithCancel(s.ctx)
	provisioned := make(chan []client.Object)
	go func() { provisioned <- s.provision(ctx) }()
	s.stopDriver = func() []client.Object {
		cancel()
		return <-provisioned
	}
	if err := createAll(s, s.storage); err != nil {
		return err
	}
	return s.until("the storage is at rest", func() bool {
		return !slices.ContainsFunc(s.storage, func(object client.Object) bool {
			return !s.cached(object) || !s.isAtRest(object)
		})
	})
}

func (s *fixture) isAtRest(object client.Object) bool {
	switch object := object.(type) {
	case *corev1.PersistentVolume:
		return object.Status.Phase != corev1.VolumePending
	case *corev1.PersistentVolumeClaim:
		class := s.provisioningClass(object)
		bindsAtOnce := class != nil && *class.VolumeBindingMode == storagev1.VolumeBindingImmediate
		return object.Status.Phase == corev1.ClaimBound || object.Spec.VolumeName == "" && !bindsAtOnce
	case *corev1.ResourceQuota:
		return len(object.Status.Used) > 0
	}
	return true
}

// provisioningClass returns a claim's class if that makes volumes, or nil.
func (s *fixture) provisioningClass(claim *corev1.PersistentVolumeClaim) *storagev1.StorageClass {
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: *claim.Spec.StorageClassName}}
	if class.Name == "" || !s.cached(class) || class.Provisioner == "kubernetes.io/no-provisioner" {
		return nil
	}
	return class
}

func (s *fixture) claims() []corev1.PersistentVolumeClaim {
	var list corev1.PersistentVolumeClaimList
	must(s.cache.List(s.ctx, &list, client.InNamespace(s.name)))
	return list.Items
}

// provision stands in for a CSI driver: it makes a volume for each claim that the controller hands it.
func (s *fixture) provision(ctx context.Context) (made []client.Object) {
	done := map[string]bool{}
	for ; ctx.Err() == nil; time.Sleep(40 * time.Millisecond) {
		for _, claim := range s.claims() {
			class := s.provisioningClass(&claim)
			if class == nil || done[claim.Name] || claim.Annotations["volume.kubernetes.io/storage-provisioner"] == "" {
				continue
			}
			volume := volumeFor(&claim, "pvc-"+string(claim.UID), class.Provisioner)
			for _, term := range class.AllowedTopologies {
				volume.Spec.NodeAffinity = onNodesWith(corev1.LabelTopologyZone, term.MatchLabelExpressions[0].Values...)
			}
			if s.Client.Create(s.ctx, volume) == nil {
				done[claim.Name] = true
				made = append(made, volume)
			}
		}
	}
	return made
}

// readStorage returns the scenario's storage, with the volumes that were made for its claims.
func (s *fixture) readStorage() (objects []client.Object) {
	for _, object := range s.storage {
		s.cached(object)
		objects = append(objects, object.DeepCopyObject().(client.Object))
		made := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "pvc-" + string(object.GetUID())}}
		if isA[*corev1.PersistentVolumeClaim](object) && s.Client.Get(s.ctx, client.ObjectKeyFromObject(made), made) == nil {
			objects = append(objects, made)
		}
	}
	return objects
}

func (s *fixture) removeStorage() (err error) {
	if s.stopDriver == nil {
		return nil
	}
	objects := slices.Concat(s.stopDriver(), s.storage)
	for _, claim := range s.claims() {
		objects = append(objects, &claim)
	}
	for _, object := range slices.Backward(objects) {
		err = errors.Join(err, s.Remove(s.ctx, object))
	}
	return err
}
