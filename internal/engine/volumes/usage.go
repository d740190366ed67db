package volumes

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

// Usage is what the cluster's pods do with claims.
type Usage struct {
	// Users are the pods with a node that mount each claim.
	Users map[types.NamespacedName][]cluster.BoundPod
	// Planned are the pods that earlier plans have placed, and whose claims have no volume yet.
	Planned []cluster.BoundPod
	// Owners has the pod of each ephemeral claim.
	Owners map[types.NamespacedName]*cluster.Pod
}

// UsageOf goes through a view's pods once.
func UsageOf(view *cluster.View) *Usage { return cluster.Derived(view, newUsage) }

func newUsage(view *cluster.View) *Usage {
	u := &Usage{Users: map[types.NamespacedName][]cluster.BoundPod{}, Owners: map[types.NamespacedName]*cluster.Pod{}}
	addOwner := func(pod *cluster.Pod) {
		for _, volume := range pod.EphemeralVolumes {
			u.Owners[types.NamespacedName{Namespace: pod.Namespace, Name: pod.Name + "-" + volume}] = pod
		}
	}
	for pod := range view.Pods() {
		for _, name := range pod.Claims {
			claim := types.NamespacedName{Namespace: pod.Namespace, Name: name}
			u.Users[claim] = append(u.Users[claim], pod)
		}
		if len(pod.PlannedVolumes) > 0 {
			u.Planned = append(u.Planned, pod)
		}
		addOwner(pod.Pod)
	}
	for _, pod := range view.Unbound {
		addOwner(pod)
	}
	return u
}

// ephemeralUser returns the pod with which a volume's claim is deleted, or nil.
func ephemeralUser(view *cluster.View, volume *corev1.PersistentVolume) *cluster.Pod {
	ref := volume.Spec.ClaimRef
	if ref == nil {
		return nil
	}
	return UsageOf(view).Owners[types.NamespacedName{Namespace: ref.Namespace, Name: ref.Name}]
}

// EphemeralVolume is a volume whose room comes back once its pod is gone.
type EphemeralVolume struct {
	Pod   *cluster.Pod
	Class string
	Size  int64
}

type ephemeralVolumes []EphemeralVolume

// EphemeralVolumes returns all of a view. The result is shared: do not change it.
func EphemeralVolumes(view *cluster.View) []EphemeralVolume {
	return cluster.Derived(view, func(view *cluster.View) (found ephemeralVolumes) {
		for volume := range cluster.List[corev1.PersistentVolume](view, "") {
			pod := ephemeralUser(view, volume)
			if pod != nil && volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete {
				found = append(found, EphemeralVolume{pod, classOfVolume(volume), SizeOf(volume.Spec.Capacity)})
			}
		}
		return found
	})
}

// volumesByClaim finds the volumes of claims that cannot be read, as those of other namespaces.
type volumesByClaim map[types.NamespacedName]*corev1.PersistentVolume

func indexVolumes(view *cluster.View) volumesByClaim {
	index := volumesByClaim{}
	for volume := range cluster.List[corev1.PersistentVolume](view, "") {
		if ref := volume.Spec.ClaimRef; ref != nil && volume.Status.Phase != corev1.VolumeReleased {
			index[types.NamespacedName{Namespace: ref.Namespace, Name: ref.Name}] = volume
		}
	}
	return index
}

// lookUp returns a claim and its volume. Each is nil where there is none, or it is not known.
func lookUp(view *cluster.View, namespace, name string) (*corev1.PersistentVolumeClaim, *corev1.PersistentVolume) {
	claim, _ := cluster.Get[corev1.PersistentVolumeClaim](view, namespace, name)
	if claim == nil {
		return nil, cluster.Derived(view, indexVolumes)[types.NamespacedName{Namespace: namespace, Name: name}]
	}
	volume, _ := cluster.Get[corev1.PersistentVolume](view, "", claim.Spec.VolumeName)
	return claim, volume
}

// Attachments counts volumes against the nodes' limits.
// It mirrors CSILimits, pkg/scheduler/framework/plugins/nodevolumelimits.
type Attachments struct{ view *cluster.View }

// AttachmentsOf records what the count will read.
func AttachmentsOf(view *cluster.View) Attachments {
	for range cluster.List[storagev1.CSINode](view, "") {
		optional[corev1.PersistentVolume](view, "")
		return Attachments{optional[storagev1.VolumeAttachment](view, "")}
	}
	return Attachments{}
}

// Limited reports whether any node may have a limit.
func (a Attachments) Limited() bool { return a.view != nil }

// Limit returns how many volumes of a driver a node takes, and whether it has a limit.
func (a Attachments) Limit(nodeName, driver string) (int, bool) {
	node, _ := cluster.Get[storagev1.CSINode](a.view, "", nodeName)
	if node == nil {
		return 0, false
	}
	installed := driverOnNode(node, driver)
	if installed == nil || installed.Allocatable == nil || installed.Allocatable.Count == nil {
		return 0, false
	}
	return int(*installed.Allocatable.Count), true
}

// ID tells a volume from others: a PersistentVolume by its name, and one that is yet to be made by its claim.
type ID struct{ Namespace, Claim, Volume string }

// Identify returns the volume of a claim, and its driver.
func (a Attachments) Identify(namespace, name string) (ID, string) {
	claim, volume := lookUp(a.view, namespace, name)
	switch {
	case volume != nil:
		return ID{Volume: volume.Name}, cluster.DriverOf(&volume.Spec)
	case claim != nil:
		return ID{Namespace: namespace, Claim: name}, driverOfClass(a.view, ClassOf(a.view, claim))
	}
	return ID{Namespace: namespace, Claim: name}, ""
}

// OfPod calls add for each volume of a driver that a pod has. It may do so twice for one.
func (a Attachments) OfPod(pod *cluster.Pod, driver string, add func(ID)) {
	addClaim := func(name string) {
		if id, its := a.Identify(pod.Namespace, name); its == driver {
			add(id)
		}
	}
	for _, name := range pod.Claims {
		addClaim(name)
	}
	for _, volume := range pod.EphemeralVolumes {
		addClaim(pod.Name + "-" + volume)
	}
	for _, planned := range pod.PlannedVolumes {
		switch {
		case planned.Driver != driver:
		case planned.Claim == "":
			add(ID{Namespace: pod.Namespace, Claim: pod.Name + "-" + planned.PodVolume})
		default:
			id, _ := a.Identify(pod.Namespace, planned.Claim)
			add(id)
		}
	}
}

type attachedVolumes map[[2]string][]ID

// OnNode returns the volumes of a driver that are attached to a node, whether or not a pod still uses them.
func (a Attachments) OnNode(nodeName, driver string) []ID {
	return cluster.Derived(a.view, func(view *cluster.View) attachedVolumes {
		attached := attachedVolumes{}
		for attachment := range cluster.List[storagev1.VolumeAttachment](view, "") {
			spec := &attachment.Spec
			if name := ptr.Deref(spec.Source.PersistentVolumeName, ""); name != "" {
				key := [2]string{spec.NodeName, spec.Attacher}
				attached[key] = append(attached[key], ID{Volume: name})
			}
		}
		return attached
	})[[2]string{nodeName, driver}]
}
