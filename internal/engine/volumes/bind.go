package volumes

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// resolve works out where the claim's volume is, or can come from.
func (r *resolver) resolve() {
	r.Size = SizeOf(r.Object.Spec.Resources.Requests)
	r.Class = ClassOf(r.view.Unrecorded(), r.Object)
	r.OnePod = !r.PerPod() && slices.Contains(r.Object.Spec.AccessModes, corev1.ReadWriteOncePod)
	switch {
	case r.Object.DeletionTimestamp != nil:
		r.block("create it again once it is gone", "%s is being deleted", r)
	case r.Object.Status.Phase == corev1.ClaimLost:
		r.block("restore the PersistentVolume, or use another claim", "%s has lost its volume", r)
	case isBound(r.Object):
		r.resolveBound()
	case r.MaxUnbound == 0:
		r.Volumes = newSources(r.retained)
		r.Driver = driverOfClass(optional[storagev1.StorageClass](r.view, ""), r.Class)
	default:
		r.resolveUnbound()
	}
}

// block records an obstacle. One that is no proof only leaves the claim uncertain.
func (r *resolver) block(help, format string, args ...any) *Obstacle {
	obstacle := &Obstacle{Message: fmt.Sprintf(format, args...), Help: help}
	switch {
	case len(r.retained) > 0:
		// The pods that have their volumes start.
		r.Volumes, r.Mismatch = newSources(r.retained), obstacle.Message
		return obstacle
	case r.Doubt != "":
		r.Uncertain = obstacle.Message + ", but " + r.Doubt
	default:
		r.Obstacle = obstacle
	}
	r.allowAnywhere()
	return obstacle
}

// allowAnywhere makes a claim rule out no node.
func (r *resolver) allowAnywhere() {
	r.Provisions, r.Reach, r.Capacities = true, Reach{}, nil
	r.Volumes = newSources(r.retained)
}

// resolveBound mirrors checkBoundClaims, pkg/scheduler/framework/plugins/volumebinding. For a claim that only names
// its volume, it mirrors syncUnboundClaim, pkg/controller/volume/persistentvolume.
func (r *resolver) resolveBound() {
	name, presence := r.Object.Spec.VolumeName, cluster.NotKnown
	var volume *corev1.PersistentVolume
	if name != "" {
		volume, presence = cluster.Get[corev1.PersistentVolume](r.view, "", name)
	}
	const help = "name another PersistentVolume, or leave volumeName out"
	pending := r.Object.Status.Phase == corev1.ClaimPending || r.Existing == 0 && !r.PerPod()
	if pending && presence == cluster.Absent {
		r.block(help, "%s names the PersistentVolume %q, which the cluster does not have", r, name)
		return
	}
	if pending && volume != nil {
		if why := r.whyNotNamed(volume); why != "" {
			r.block(help, "%s names the PersistentVolume %q, which %s", r, name, why)
			return
		}
	}
	r.bindTo(volume)
}

func (r *resolver) whyNotNamed(volume *corev1.PersistentVolume) string {
	switch {
	case volume.Status.Phase == corev1.VolumeReleased:
		return "is Released, and still refers to the claim that it had"
	case r.isReservedFor(volume):
		return ""
	case volume.Spec.ClaimRef != nil:
		return "belongs to another claim"
	case !cluster.Known[storagev1.StorageClass](r.view, "") && !namesClass(r.Object):
		cluster.RequireKnown[storagev1.StorageClass](r.view, "")
		return ""
	case classOfVolume(volume) != r.Class:
		return fmt.Sprintf("has the class %q, where the claim gets %q", classOfVolume(volume), r.Class)
	}
	return r.mismatch(volume)
}

// bindTo takes a volume as the claim's. It is nil where it is not known.
func (r *resolver) bindTo(volume *corev1.PersistentVolume) {
	r.Bound = true
	if volume == nil {
		r.Driver = driverOfClass(r.view.Unrecorded(), r.Class)
		r.keepOnOneNode(r.sharingOfDriver(r.Driver, r.Object.Spec.AccessModes))
		return
	}
	r.Reach, r.Driver = boundReach(volume), cluster.DriverOf(&volume.Spec)
	r.keepOnOneNode(r.sharingOfVolume(volume))
}

func (r *resolver) isReservedFor(volume *corev1.PersistentVolume) bool {
	ref := volume.Spec.ClaimRef
	return ref != nil && !r.PerPod() && ref.Namespace == r.namespace && ref.Name == r.Name &&
		volume.Status.Phase != corev1.VolumeReleased
}

// resolveUnbound mirrors FindPodVolumes, pkg/scheduler/framework/plugins/volumebinding, and for a class that binds
// at once syncUnboundClaim.
func (r *resolver) resolveUnbound() {
	candidates, reserved := r.matchingVolumes()
	if reserved != nil {
		r.bindTo(reserved)
		return
	}
	class, known := r.findClass()
	if !known {
		r.allowAnywhere()
		r.keepOnOneNode(r.sharingOfDriver("", r.Object.Spec.AccessModes))
		return
	}
	delayed := class != nil && ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer
	if delayed {
		r.SelectedNode = r.Object.Annotations[cluster.SelectedNodeAnnotation]
	}
	if _, exists := r.view.Position(r.SelectedNode); !exists {
		// The provisioner takes back the choice of a node that is gone.
		r.SelectedNode = ""
	} else {
		candidates = nil
	}
	sources := r.sourcesOf(candidates)
	r.Volumes = newSources(slices.Concat(r.retained, sources))
	r.planProvisioning(class, delayed)
	if !r.Provisions && !cluster.RequireKnown[corev1.PersistentVolume](r.view, "") && provisionerOf(class) == "" {
		r.allowAnywhere()
		return
	}
	if !r.Provisions && len(sources) == 0 {
		r.explainNoVolume(class, delayed)
		return
	}
	r.keepOnOneNode(r.sharingOfAll(candidates, class))
	switch {
	case !delayed:
		r.foreseeOutcomes(sources, class)
	case r.set.Pod.Spec.NodeName != "" && r.SelectedNode == "":
		r.Uncertain = r.String() + " waits for the scheduler to choose a node, and a pod with a nodeName never meets it"
	}
}

// explainNoVolume is for a claim that no volume matches, and for which none can be made.
func (r *resolver) explainNoVolume(class *storagev1.StorageClass, delayed bool) {
	const provide = "name another StorageClass, or have a PersistentVolume made for it"
	switch {
	case class == nil && r.Class == "" && namesClass(r.Object):
		r.block(provide, "%s asks for a volume with no StorageClass, and %s", r, r.Mismatch)
	case class == nil && r.Class == "" && !r.PerPod() && r.Existing > 0 && r.Object.Status.Phase == "":
		// A cluster file written by hand only says that the claim is there. A real one has a phase.
		r.bindTo(nil)
	case class == nil && r.Class == "":
		r.block("set storageClassName", "%s names no StorageClass, the cluster has no default one, and %s", r, r.Mismatch)
	case class == nil:
		r.block(provide, "%s asks for the StorageClass %q, which the cluster does not have, and %s", r, r.Class, r.Mismatch).
			MissingClass = true
	case provisionerOf(class) != "":
		if r.view.Hidden(kinds.For[corev1.PersistentVolume](), "") {
			r.Doubt = "the cluster's persistentvolumes are not known"
		}
		r.block("use ReadWriteOnce, or a StorageClass of a shared file system",
			"%s asks for ReadWriteMany, which the disks of StorageClass %s (%s) cannot give a file system",
			r, r.Class, class.Provisioner).AccessMode = true
	case !delayed:
		r.block(provide, "%s has the StorageClass %s, which makes no volumes, and %s", r, r.Class, r.Mismatch)
	}
	// A local disk may come with a new node, so that is left to placement.
}

// matchingVolumes returns the volumes that would do, the smallest first, or else the one that is kept for the claim.
// Mirrors FindMatchingVolume, k8s.io/component-helpers@v0.37.2 storage/volume.
func (r *resolver) matchingVolumes() (candidates []*corev1.PersistentVolume, reserved *corev1.PersistentVolume) {
	selector := labels.Everything()
	if r.Object.Spec.Selector != nil {
		if parsed, err := metav1.LabelSelectorAsSelector(r.Object.Spec.Selector); err == nil {
			selector = parsed
		}
	}
	var nearest *corev1.PersistentVolume
	r.Mismatch = "no PersistentVolume has that class"
	if r.Class == "" {
		r.Mismatch = "no PersistentVolume is without one"
	}
	for volume := range cluster.List[corev1.PersistentVolume](r.view, "") {
		switch {
		case r.isReservedFor(volume) && SizeOf(volume.Spec.Capacity) >= r.Size:
			return nil, volume
		case classOfVolume(volume) != r.Class:
		case !isAvailable(volume) && !returns(r.view, volume):
			r.Mismatch = "each PersistentVolume of its kind is taken"
			if isWiped(volume) {
				r.doubtUsers()
			}
		case r.mismatch(volume) == "" && selector.Matches(labels.Set(volume.Labels)):
			candidates = append(candidates, volume)
		case nearest == nil || bySize(volume, nearest) > 0:
			nearest = volume
		}
	}
	if nearest != nil {
		r.Mismatch = fmt.Sprintf("no free PersistentVolume matches: the largest, %s, %s",
			nearest.Name, cmp.Or(r.mismatch(nearest), "does not match its selector"))
	}
	slices.SortStableFunc(candidates, bySize)
	return candidates, nil
}

func bySize(a, b *corev1.PersistentVolume) int {
	return cmp.Compare(SizeOf(a.Spec.Capacity), SizeOf(b.Spec.Capacity))
}

// isAvailable takes a volume with no phase as Available, which the controller makes it at once.
func isAvailable(volume *corev1.PersistentVolume) bool {
	return volume.Spec.ClaimRef == nil && volume.DeletionTimestamp == nil && volume.Status.Phase != corev1.VolumeFailed
}

// isWiped reports whether a volume is a local disk that its provisioner offers again once its claim is gone.
func isWiped(volume *corev1.PersistentVolume) bool {
	return volume.Spec.Local != nil && volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete
}

// returns reports whether a volume is offered again once the running pods are gone.
func returns(view *cluster.View, volume *corev1.PersistentVolume) bool {
	return isWiped(volume) && (volume.Status.Phase == corev1.VolumeReleased || ephemeralUser(view, volume) != nil)
}

// doubtUsers is for storage that may come back with a pod's ephemeral claim.
func (r *resolver) doubtUsers() {
	if !cluster.Known[corev1.Pod](r.view, "") {
		r.Doubt = "other pods may hold the storage that " + r.String() + " needs, and the cluster's pods are not known"
	}
}

func (r *resolver) sourcesOf(candidates []*corev1.PersistentVolume) []*Source {
	sources := make([]*Source, len(candidates))
	for i, volume := range candidates {
		sources[i] = &Source{Name: volume.Name, Size: SizeOf(volume.Spec.Capacity), Reach: affinityReach(volume)}
		if !isAvailable(volume) {
			sources[i].Taken, sources[i].User = true, ephemeralUser(r.view, volume)
		}
	}
	return sources
}

// mismatch says in what a volume falls short of the claim, or returns "".
// Mirrors checkVolumeSatisfyClaim, pkg/controller/volume/persistentvolume.
func (r *resolver) mismatch(volume *corev1.PersistentVolume) string {
	asked, has := &r.Object.Spec, &volume.Spec
	if size := SizeOf(has.Capacity); size < r.Size {
		return fmt.Sprintf("has %s of the %s asked for", SizeText(size), SizeText(r.Size))
	}
	for _, mode := range asked.AccessModes {
		if !slices.Contains(has.AccessModes, mode) {
			return "lacks the access mode " + string(mode)
		}
	}
	if mode := volumeMode(has.VolumeMode); mode != volumeMode(asked.VolumeMode) {
		return "has the volumeMode " + string(mode)
	}
	if ptr.Deref(has.VolumeAttributesClassName, "") != ptr.Deref(asked.VolumeAttributesClassName, "") {
		return "has another volumeAttributesClassName"
	}
	return ""
}

func volumeMode(mode *corev1.PersistentVolumeMode) corev1.PersistentVolumeMode {
	return ptr.Deref(mode, corev1.PersistentVolumeFilesystem)
}
