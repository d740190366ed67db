package volumes

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

const (
	defaultClassAnnotation     = "storageclass.kubernetes.io/is-default-class"
	betaDefaultClassAnnotation = "storageclass.beta.kubernetes.io/is-default-class"
	noProvisioner              = "kubernetes.io/no-provisioner"
)

func namesClass(claim *corev1.PersistentVolumeClaim) bool {
	_, annotated := claim.Annotations[corev1.BetaStorageClassAnnotation]
	return annotated || claim.Spec.StorageClassName != nil
}

// ClassOf returns the name of the StorageClass that a claim has or would get. The old annotation wins over the field.
func ClassOf(view *cluster.View, claim *corev1.PersistentVolumeClaim) string {
	if class, ok := claim.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return class
	}
	if claim.Spec.StorageClassName != nil || claim.Status.Phase == corev1.ClaimBound {
		return ptr.Deref(claim.Spec.StorageClassName, "")
	}
	return defaultClass(view)
}

func classOfVolume(volume *corev1.PersistentVolume) string {
	if class, ok := volume.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return class
	}
	return volume.Spec.StorageClassName
}

// defaultClass mirrors GetDefaultClass, pkg/volume/util: the newest wins, and then the first by name.
func defaultClass(view *cluster.View) string {
	var newest *storagev1.StorageClass
	for class := range cluster.List[storagev1.StorageClass](view, "") {
		if class.Annotations[defaultClassAnnotation] != "true" && class.Annotations[betaDefaultClassAnnotation] != "true" {
			continue
		}
		if newest == nil || isNewer(class, newest) {
			newest = class
		}
	}
	if newest == nil {
		return ""
	}
	return newest.Name
}

// isNewer takes a class with no time as one that is about to be created.
func isNewer(class, than *storagev1.StorageClass) bool {
	created, other := class.CreationTimestamp, than.CreationTimestamp
	return !other.IsZero() && (created.IsZero() || other.Before(&created))
}

// findClass returns the claim's class, which is nil if there is none, and whether that is known.
func (r *resolver) findClass() (class *storagev1.StorageClass, known bool) {
	if r.Class == "" {
		return nil, namesClass(r.Object) || cluster.RequireKnown[storagev1.StorageClass](r.view, "")
	}
	class, presence := cluster.Get[storagev1.StorageClass](r.view, "", r.Class)
	return class, presence != cluster.NotKnown
}

// provisionerOf returns what makes the volumes of a class, or "". The class may be nil.
func provisionerOf(class *storagev1.StorageClass) string {
	if class == nil || class.Provisioner == noProvisioner {
		return ""
	}
	return class.Provisioner
}

// planProvisioning mirrors checkVolumeProvisions, pkg/scheduler/framework/plugins/volumebinding.
func (r *resolver) planProvisioning(class *storagev1.StorageClass, delayed bool) {
	provisioner, spec := provisionerOf(class), &r.Object.Spec
	r.Driver = csiName(provisioner)
	manyWriters := slices.Contains(spec.AccessModes, corev1.ReadWriteMany)
	if provisioner == "" ||
		manyWriters && volumeMode(spec.VolumeMode) == corev1.PersistentVolumeFilesystem && isDiskDriver(provisioner) {
		return
	}
	r.Provisions, r.Reach = true, topologyReach(class.AllowedTopologies)
	if delayed && r.SelectedNode == "" {
		r.Capacities = capacitiesOf(r.view, class)
	}
	if r.Capacities != nil {
		r.doubtUsers()
	}
	if spec.Selector != nil && len(r.Volumes.All) == 0 {
		r.Uncertain = r.String() + " has a selector, for which most provisioners make no volume, and " + r.Mismatch
	}
	switch {
	case r.Reach.Everywhere() && r.Capacities == nil:
	case !cluster.Known[corev1.PersistentVolume](r.view, ""):
		r.Doubt = "a PersistentVolume may serve " + r.String() + ", and the cluster's persistentvolumes are not known"
	case !delayed && !isExclusive(spec.AccessModes):
		r.Doubt = "a shared volume may be reachable from outside the allowedTopologies of StorageClass " + class.Name
	}
}

// capacitiesOf returns where a class has room, or nil if its driver does not tell.
// Mirrors hasEnoughCapacity, pkg/scheduler/framework/plugins/volumebinding.
func capacitiesOf(view *cluster.View, class *storagev1.StorageClass) *Sources {
	driver := csiDriver(view, class.Provisioner)
	if driver == nil || !ptr.Deref(driver.Spec.StorageCapacity, false) ||
		!cluster.RequireKnown[storagev1.CSIStorageCapacity](view, "") {
		return nil
	}
	var sources []*Source
	for capacity := range cluster.List[storagev1.CSIStorageCapacity](view, "") {
		if capacity.StorageClassName != class.Name || capacity.NodeTopology == nil {
			continue
		}
		source := &Source{Name: capacity.Namespace + "/" + capacity.Name, Reach: labelReach(capacity.NodeTopology)}
		if capacity.Capacity != nil {
			source.Size = cluster.AmountOf(corev1.ResourceStorage, *capacity.Capacity).Value
		}
		if capacity.MaximumVolumeSize != nil {
			source.MaxVolume = new(cluster.AmountOf(corev1.ResourceStorage, *capacity.MaximumVolumeSize).Value)
		}
		sources = append(sources, source)
	}
	return new(newSources(sources))
}

// foreseeOutcomes lists where a claim that binds at once may get its volume: the smallest that matches,
// or else a new one in any topology domain that has a node.
func (r *resolver) foreseeOutcomes(sources []*Source, class *storagev1.StorageClass) {
	claims := 1
	if r.PerPod() {
		claims = min(max(r.pods, 1), r.MaxUnbound)
	}
	free := slices.DeleteFunc(slices.Clone(sources), func(source *Source) bool { return source.Taken })
	for _, source := range free {
		if source.Size <= free[min(claims, len(free))-1].Size && !source.Reach.Everywhere() {
			r.Outcomes = append(r.Outcomes, source.Reach)
		}
	}
	if !r.Provisions || len(free) >= claims || !isExclusive(r.Object.Spec.AccessModes) {
		return
	}
	keys := r.topologyKeys(class)
	seen := map[string]bool{}
	for _, nodes := range r.view.Classes(r.Reach.appendKeys(slices.Clone(keys))) {
		domain := domainOf(nodes.Sample, keys)
		if !domain.Everywhere() && r.Reach.Includes(nodes.Sample) && !seen[domain.signature()] {
			seen[domain.signature()] = true
			r.Outcomes = append(r.Outcomes, domain)
		}
	}
}

// topologyKeys returns the node labels by which the volumes of a class are tied to a place.
func (r *resolver) topologyKeys(class *storagev1.StorageClass) []string {
	keys := slices.DeleteFunc(r.Reach.appendKeys(nil), func(key string) bool { return key == cluster.ByName })
	switch {
	case isLocalDriver(r.Driver):
		return append(keys, corev1.LabelHostname)
	case isZonalDriver(r.Driver):
		return append(keys, corev1.LabelTopologyZone)
	}
	for node := range cluster.List[storagev1.CSINode](r.view, "") {
		if driver := driverOnNode(node, class.Provisioner); driver != nil {
			return append(keys, driver.TopologyKeys...)
		}
	}
	return keys
}
