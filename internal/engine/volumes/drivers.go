package volumes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

// isZonalDriver reports whether a driver makes cloud disks, which as a rule stay in one zone.
func isZonalDriver(name string) bool {
	return slices.Contains([]string{
		cluster.AWSDiskDriver, "ebs.csi.eks.amazonaws.com", cluster.GCEDiskDriver, cluster.AzureDiskDriver,
	}, name)
}

// isDiskDriver reports whether a driver makes disks, on which it refuses a ReadWriteMany file system.
func isDiskDriver(name string) bool {
	return isZonalDriver(name) || strings.HasSuffix(name, "rbd.csi.ceph.com") ||
		name == "dobs.csi.digitalocean.com" || name == "csi.hetzner.cloud"
}

// isLocalDriver reports whether a provisioner makes volumes on a node's own disks.
func isLocalDriver(name string) bool {
	return slices.Contains([]string{
		"rancher.io/local-path", "topolvm.io", "openebs.io/local", "local.csi.openebs.io", "zfs.csi.openebs.io",
	}, name)
}

// csiName returns the CSI driver that stands in for an in-tree provisioner, or else the provisioner itself.
func csiName(provisioner string) string {
	switch provisioner {
	case "kubernetes.io/aws-ebs":
		return cluster.AWSDiskDriver
	case "kubernetes.io/gce-pd":
		return cluster.GCEDiskDriver
	case "kubernetes.io/azure-disk":
		return cluster.AzureDiskDriver
	case "kubernetes.io/cinder":
		return cluster.CinderDiskDriver
	}
	return provisioner
}

func driverOfClass(view *cluster.View, name string) string {
	class, _ := cluster.Get[storagev1.StorageClass](view, "", name)
	return csiName(provisionerOf(class))
}

func csiDriver(view *cluster.View, name string) *storagev1.CSIDriver {
	driver, _ := cluster.Get[storagev1.CSIDriver](optional[storagev1.CSIDriver](view, ""), "", name)
	return driver
}

func driverOnNode(node *storagev1.CSINode, name string) *storagev1.CSINodeDriver {
	for i := range node.Spec.Drivers {
		if node.Spec.Drivers[i].Name == name {
			return &node.Spec.Drivers[i]
		}
	}
	return nil
}

// sharing is on how many nodes a volume can be in use.
type sharing int

const (
	manyNodes sharing = iota
	// likelyOneNode is ReadWriteOnce with a driver of which we do not know whether it enforces that.
	likelyOneNode
	oneNode
)

func isExclusive(modes []corev1.PersistentVolumeAccessMode) bool {
	return len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany) && !slices.Contains(modes, corev1.ReadOnlyMany)
}

// sharingOfDriver follows IsMultiAttachAllowed, pkg/volume/util. Only attaching is exclusive, and mounting is not.
func (r *resolver) sharingOfDriver(name string, modes []corev1.PersistentVolumeAccessMode) sharing {
	switch {
	case r.PerPod() || !isExclusive(modes):
		return manyNodes
	case isDiskDriver(name) || isLocalDriver(name):
		return oneNode
	case name == "":
		return likelyOneNode
	}
	switch driver := csiDriver(r.view, name); {
	case driver == nil:
		return likelyOneNode
	case ptr.Deref(driver.Spec.AttachRequired, true):
		return oneNode
	}
	return manyNodes
}

func (r *resolver) sharingOfVolume(volume *corev1.PersistentVolume) sharing {
	switch source := &volume.Spec.PersistentVolumeSource; {
	case affinityReach(volume).isOneNode():
		return oneNode
	case source.NFS != nil || source.HostPath != nil || source.Local != nil || source.CephFS != nil:
		return manyNodes
	}
	return r.sharingOfDriver(cluster.DriverOf(&volume.Spec), volume.Spec.AccessModes)
}

// sharingOfAll returns the widest sharing of the volumes that a claim may get.
func (r *resolver) sharingOfAll(candidates []*corev1.PersistentVolume, class *storagev1.StorageClass) sharing {
	widest := oneNode
	if r.Provisions {
		widest = r.sharingOfDriver(csiName(class.Provisioner), r.Object.Spec.AccessModes)
	}
	for _, volume := range candidates {
		widest = min(widest, r.sharingOfVolume(volume))
	}
	return widest
}

func (r *resolver) keepOnOneNode(s sharing) {
	r.OneNode = s != manyNodes && !r.PerPod()
	r.OneNodeUnproved = r.OneNode && s == likelyOneNode
}
