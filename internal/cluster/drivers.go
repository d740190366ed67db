package cluster

import corev1 "k8s.io/api/core/v1"

// The CSI drivers that stand in for in-tree volume plugins.
const (
	AWSDiskDriver    = "ebs.csi.aws.com"
	GCEDiskDriver    = "pd.csi.storage.gke.io"
	AzureDiskDriver  = "disk.csi.azure.com"
	CinderDiskDriver = "cinder.csi.openstack.org"
)

// DriverOf returns the CSI driver of a PersistentVolume, or "".
func DriverOf(volume *corev1.PersistentVolumeSpec) string {
	switch {
	case volume.CSI != nil:
		return volume.CSI.Driver
	case volume.AWSElasticBlockStore != nil:
		return AWSDiskDriver
	case volume.GCEPersistentDisk != nil:
		return GCEDiskDriver
	case volume.AzureDisk != nil:
		return AzureDiskDriver
	case volume.Cinder != nil:
		return CinderDiskDriver
	}
	return ""
}
