package kubernetes

import (
	"net"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/lazyregexp"
)

// checkCloudDisks checks the sources that name a provider's disk or share.
// Mirrors part of validateVolumeSource.
func checkCloudDisks(at fieldRef, source *corev1.VolumeSource) {
	if disk := source.GCEPersistentDisk; disk != nil {
		at.child("gcePersistentDisk.pdName").require(disk.PDName)
		between(at.child("gcePersistentDisk.partition"), &disk.Partition, 0, 255)
	}
	if disk := source.AWSElasticBlockStore; disk != nil {
		at.child("awsElasticBlockStore.volumeID").require(disk.VolumeID)
		between(at.child("awsElasticBlockStore.partition"), &disk.Partition, 0, 255)
	}
	if share := source.AzureFile; share != nil {
		at.child("azureFile.secretName").require(share.SecretName)
		at.child("azureFile.shareName").require(share.ShareName)
	}
	if disk := source.AzureDisk; disk != nil {
		at := at.child("azureDisk")
		at.child("diskName").require(disk.DiskName)
		nilOr(at.child("cachingMode"), disk.CachingMode, "None", "ReadOnly", "ReadWrite")
		nilOr(at.child("kind"), disk.Kind, "Shared", "Dedicated", "Managed")
		prefix := "https://"
		if ptr.Deref(disk.Kind, "") == corev1.AzureManagedDisk {
			prefix = "/subscriptions/"
		}
		if !strings.HasPrefix(disk.DataDiskURI, prefix) {
			at.child("diskURI").refuse("must start with %s for this kind of disk", prefix)
		}
	}
	if disk := source.Cinder; disk != nil {
		at.child("cinder.volumeID").require(disk.VolumeID)
		checkSecretRef(at.child("cinder"), disk.SecretRef)
	}
	if disk := source.VsphereVolume; disk != nil {
		at.child("vsphereVolume.volumePath").require(disk.VolumePath)
	}
	if disk := source.PhotonPersistentDisk; disk != nil {
		at.child("photonPersistentDisk.pdID").require(disk.PdID)
	}
	if disk := source.PortworxVolume; disk != nil {
		at.child("portworxVolume.volumeID").require(disk.VolumeID)
	}
}

// checkNetworkStorage checks the sources that name a storage system.
// Mirrors part of validateVolumeSource.
func checkNetworkStorage(at fieldRef, volume *corev1.Volume) {
	if nfs := volume.NFS; nfs != nil {
		at.child("nfs.server").require(nfs.Server)
		at := at.child("nfs.path")
		if at.require(nfs.Path) && !path.IsAbs(nfs.Path) {
			at.refuse("is %.80q, and must start with '/'", nfs.Path)
		}
	}
	if volume.ISCSI != nil {
		checkISCSI(at.child("iscsi"), volume.ISCSI, volume.Name)
	}
	if volume.FC != nil {
		checkFibreChannel(at.child("fc"), volume.FC)
	}
	if gluster := volume.Glusterfs; gluster != nil {
		at.child("glusterfs.endpoints").require(gluster.EndpointsName)
		at.child("glusterfs.path").require(gluster.Path)
	}
	if rbd := volume.RBD; rbd != nil {
		at.child("rbd.image").require(rbd.RBDImage)
		if len(rbd.CephMonitors) == 0 {
			at.child("rbd.monitors").missing()
		}
	}
	if ceph := volume.CephFS; ceph != nil && len(ceph.Monitors) == 0 {
		at.child("cephfs.monitors").missing()
	}
	if flocker := volume.Flocker; flocker != nil {
		at := at.child("flocker")
		exactlyOne(at, option{"datasetName", flocker.DatasetName != ""}, option{"datasetUUID", flocker.DatasetUUID != ""})
		if strings.Contains(flocker.DatasetName, "/") {
			at.child("datasetName").refuse("cannot contain '/'")
		}
	}
	if volume.Quobyte != nil {
		checkQuobyte(at.child("quobyte"), volume.Quobyte)
	}
	if volume.FlexVolume != nil {
		checkFlexVolume(at.child("flexVolume"), volume.FlexVolume)
	}
	if scale := volume.ScaleIO; scale != nil {
		at := at.child("scaleIO")
		at.child("gateway").require(scale.Gateway)
		at.child("system").require(scale.System)
		at.child("volumeName").require(scale.VolumeName)
	}
	if store := volume.StorageOS; store != nil {
		at := at.child("storageos")
		at.child("volumeName").named(dnsLabel, store.VolumeName)
		at.child("volumeNamespace").optional(dnsLabel, store.VolumeNamespace)
		checkSecretRef(at, store.SecretRef)
	}
}

// Mirrors validateFCVolumeSource.
func checkFibreChannel(at fieldRef, fc *corev1.FCVolumeSource) {
	exactlyOne(at, option{"targetWWNs", len(fc.TargetWWNs) > 0}, option{"wwids", len(fc.WWIDs) > 0})
	if len(fc.TargetWWNs) == 0 {
		return
	}
	if fc.Lun == nil {
		at.child("lun").missing()
	}
	between(at.child("lun"), fc.Lun, 0, 255)
}

func checkSecretRef(at fieldRef, ref *corev1.LocalObjectReference) {
	if ref != nil {
		at.child("secretRef.name").require(ref.Name)
	}
}

var iscsiName = lazyregexp.New(
	`^(iqn\.\d{4}-\d\d\.[[:alnum:].-]+:[^,;*&$|\s]+|eui.[[:alnum:]]{16}|naa.[[:alnum:]]{32})$`)

// Mirrors validateISCSIVolumeSource.
func checkISCSI(at fieldRef, disk *corev1.ISCSIVolumeSource, volume string) {
	checkName := func(at fieldRef, name string) {
		if at.require(name) && !iscsiName().MatchString(name) {
			at.refuse("is %.80q, which is not an iSCSI name", name).Helpf("write it like iqn.2001-04.com.example:disk1")
		}
	}
	at.child("targetPortal").require(disk.TargetPortal)
	checkName(at.child("iqn"), disk.IQN)
	between(at.child("lun"), &disk.Lun, 0, 255)
	if (disk.DiscoveryCHAPAuth || disk.SessionCHAPAuth) && disk.SecretRef == nil {
		at.child("secretRef").refuse("is required for CHAP")
	}
	if disk.InitiatorName != nil {
		checkName(at.child("initiatorName"), *disk.InitiatorName)
		if len(volume)+len(disk.TargetPortal) > 63 {
			at.child("targetPortal").
				refuse("and the volume's name may have 63 characters together when there is an initiatorName")
		}
	}
}

// Mirrors validateQuobyteVolumeSource.
func checkQuobyte(at fieldRef, source *corev1.QuobyteVolumeSource) {
	at.child("volume").require(source.Volume)
	if len(source.Tenant) > 64 {
		at.child("tenant").refuse("has %d characters, and can have at most 64", len(source.Tenant))
	}
	for address := range strings.SplitSeq(source.Registry, ",") {
		if _, _, err := net.SplitHostPort(address); err != nil {
			at.child("registry").refuse("must list HOST:PORT pairs, with commas between them")
			return
		}
	}
}

// Mirrors validateFlexVolumeSource.
func checkFlexVolume(at fieldRef, source *corev1.FlexVolumeSource) {
	at.child("driver").require(source.Driver)
	for key := range source.Options {
		domain, _, _ := strings.Cut("."+strings.ToLower(key), "/")
		if strings.HasSuffix(domain, ".kubernetes.io") || strings.HasSuffix(domain, ".k8s.io") {
			at.child("options").key(key).refuse("is in a domain that Kubernetes keeps for itself")
		}
	}
}
