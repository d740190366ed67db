package autoscaler

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

const (
	zoneIDLabel      = "topology.k8s.aws/zone-id"
	reservationLabel = "/capacity-reservation-id"
)

func awsWellKnown(group string) []string {
	return []string{
		zoneIDLabel, group + reservationLabel, group + "/capacity-reservation-type", group + "/instance-tenancy",
	}
}

var awsProvider = karpenterProvider{
	cloud: machines.AWS, group: karpenter.AWSGroup, kind: "EC2NodeClass", labelPrefix: karpenter.AWSGroup + "/instance-",
	aliases: wellKnownAliases, wellKnown: awsWellKnown(karpenter.AWSGroup),
	starts: func(*machines.Type) bool { return true },
}.withCatalog()

var autoModeProvider = karpenterProvider{
	cloud: machines.AWS, group: karpenter.AutoModeGroup, kind: "NodeClass",
	labelPrefix: karpenter.AutoModeGroup + "/instance-",
	aliases:     wellKnownAliases, wellKnown: awsWellKnown(karpenter.AutoModeGroup),
	starts: func(t *machines.Type) bool {
		return t.CPUs > 1 && !slices.Contains([]string{"nano", "micro", "small"}, t.Attributes["size"])
	},
}.withCatalog()

// ec2Settings are what decides the size of a node on AWS. The zero value is the provider's defaults.
type ec2Settings struct {
	family  string
	disk    int64
	raid    bool
	kubelet karpenter.Kubelet
	// assumed is set when the real settings are not known.
	assumed bool
}

const (
	bottlerocket = "bottlerocket"
	windows      = "windows"
)

func (c *nodeClass) readEC2(object *karpenter.EC2NodeClass, ofPool *karpenter.Kubelet) {
	settings := ec2Settings{assumed: object == nil, kubelet: ptr.Deref(ofPool, karpenter.Kubelet{})}
	if object != nil {
		spec := &object.Spec
		family := spec.AMIFamily
		for _, term := range spec.AMISelectorTerms {
			family = cmp.Or(family, term.Alias)
		}
		// "Windows2022" and "windows2022@latest" are both "windows".
		family, _, _ = strings.Cut(strings.ToLower(family), "@")
		settings.family = strings.TrimRight(family, "0123456789")
		settings.disk = ephemeralDisk(spec.BlockDeviceMappings, settings.family)
		settings.raid, settings.kubelet = spec.InstanceStorePolicy == "RAID0", ptr.Deref(spec.Kubelet, settings.kubelet)
		c.offered[corev1.LabelOSStable] = []string{string(corev1.Linux)}
		if settings.family == windows {
			c.offered[corev1.LabelOSStable] = []string{windows}
		}
		c.readStatus(&object.Status)
	}
	c.size = settings.machine
}

// readAutoMode takes the provider's figures as the expected ones. AWS does not publish what Auto Mode reserves.
func (c *nodeClass) readAutoMode(object *karpenter.AutoModeNodeClass) {
	settings := ec2Settings{family: bottlerocket, disk: 80 * gibibyte, assumed: true}
	if object != nil {
		if stated := object.Spec.EphemeralStorage.Size; stated != nil {
			settings.disk = cluster.AmountOf(corev1.ResourceEphemeralStorage, *stated).Value
		}
		c.readStatus(&object.Status)
	}
	c.labels[computeTypeLabel], c.offered[corev1.LabelOSStable] = "auto", []string{string(corev1.Linux)}
	c.size = func(t *machines.Type) cluster.Machine {
		capped := settings
		capped.kubelet.MaxPods = new(min(t.MaxPods, kubeletMaxPods))
		return capped.machine(t)
	}
}

// readStatus takes the zones and reservations of a class that has found its subnets.
func (c *nodeClass) readStatus(status *karpenter.NodeClassStatus) {
	if len(status.Subnets) == 0 {
		return
	}
	for _, subnet := range status.Subnets {
		c.offered[corev1.LabelTopologyZone] = append(c.offered[corev1.LabelTopologyZone], subnet.Zone)
		if subnet.ZoneID != "" {
			c.offered[zoneIDLabel] = append(c.offered[zoneIDLabel], subnet.ZoneID)
		}
	}
	if c.karpenterProvider != awsProvider {
		return
	}
	c.reservedTypes, c.offered[c.group+reservationLabel] = []string{}, []string{""}
	for _, reservation := range status.CapacityReservations {
		c.reservedTypes = append(c.reservedTypes, reservation.InstanceType)
		c.offered[c.group+reservationLabel] = append(c.offered[c.group+reservationLabel], reservation.ID)
	}
	if len(c.reservedTypes) == 0 {
		c.offered[karpenter.CapacityTypeLabel] = capacityTypes[:2]
	}
}

// ephemeralDisk mirrors ephemeralStorage, karpenter-provider-aws v1.14.1 pkg/providers/instancetype.
// It returns 0 for the default size.
func ephemeralDisk(mappings []karpenter.BlockDeviceMapping, family string) int64 {
	device := cmp.Or(map[string]string{bottlerocket: "/dev/xvdb", windows: "/dev/sda1"}[family], "/dev/xvda")
	at := slices.IndexFunc(mappings, func(m karpenter.BlockDeviceMapping) bool {
		return m.RootVolume && m.EBS.VolumeSize != nil
	})
	if at < 0 && family == "custom" {
		at = len(mappings) - 1
	} else if at < 0 {
		at = slices.IndexFunc(mappings, func(m karpenter.BlockDeviceMapping) bool { return m.DeviceName == device })
	}
	if at < 0 || mappings[at].EBS.VolumeSize == nil {
		return 0
	}
	return cluster.AmountOf(corev1.ResourceEphemeralStorage, *mappings[at].EBS.VolumeSize).Value
}

// vmMemoryOverhead is the share of a type's memory that Karpenter, as shipped, expects the kubelet not to see.
const vmMemoryOverhead = 0.075

// machine mirrors NewInstanceType, karpenter-provider-aws v1.14.1 pkg/providers/instancetype.
func (s ec2Settings) machine(t *machines.Type) cluster.Machine {
	memoryMiB := t.MemoryMiB
	if t.Arch == "arm64" {
		memoryMiB -= 64
	}
	memoryMiB -= int64(math.Ceil(float64(memoryMiB) * vmMemoryOverhead))
	capacity := size{cpu: t.CPUs * 1000, memory: memoryMiB * mebibyte, disk: s.diskOf(t), pods: s.podsOf(t)}
	reservedFor := t.MaxPods
	if s.family == bottlerocket || s.family == windows {
		reservedFor = capacity.pods
	}
	allocatable := size{
		cpu: capacity.cpu - s.reserved(corev1.ResourceCPU, reservedCPU(t.CPUs)),
		memory: capacity.memory - s.reserved(corev1.ResourceMemory, (255+11*reservedFor)*mebibyte) -
			s.eviction("memory.available", capacity.memory, memoryEviction),
		disk: capacity.disk - s.reserved(corev1.ResourceEphemeralStorage, gibibyte) -
			s.eviction("nodefs.available", capacity.disk, (capacity.disk+9)/10),
		pods: capacity.pods,
	}
	most := allocatable
	most.memory += t.MemoryMiB*mebibyte - capacity.memory
	if s.assumed {
		most = size{capacity.cpu - 1, t.MemoryMiB*mebibyte - memoryEviction, cluster.Unbounded, cluster.Unbounded}
	}
	machine := sizedMachine(t, capacity, allocatable, most)
	if t.Attributes["gpu-count"] == "0" {
		// A part of a GPU counts as none here, and may count as one in another release.
		machine.MaxAllocatable = machine.MaxAllocatable.With(nvidia.GPU, 1)
	}
	if s.family == windows {
		machine.MaxAllocatable = machine.MaxAllocatable.With("vpc.amazonaws.com/PrivateIPv4Address", t.MaxPods)
	}
	return machine
}

func (s ec2Settings) diskOf(t *machines.Type) int64 {
	switch {
	case s.raid && t.Number("local-nvme") > 0:
		return t.Number("local-nvme") * 1e9
	case s.disk > 0:
		return s.disk
	case s.family == windows:
		return 50 * gibibyte
	}
	return 20 * gibibyte
}

func (s ec2Settings) podsOf(t *machines.Type) int64 {
	pods := t.MaxPods
	if s.family == windows {
		pods = kubeletMaxPods
	}
	pods = ptr.Deref(s.kubelet.MaxPods, pods)
	if s.kubelet.PodsPerCore > 0 && s.family != bottlerocket {
		return min(pods, s.kubelet.PodsPerCore*t.CPUs)
	}
	return pods
}

// reserved sums what the kubelet and the system keep of a resource.
func (s ec2Settings) reserved(name corev1.ResourceName, byDefault int64) int64 {
	if stated, ok := s.kubelet.KubeReserved[name]; ok {
		byDefault = cluster.AmountOf(name, stated).Value
	}
	if stated, ok := s.kubelet.SystemReserved[name]; ok {
		byDefault += cluster.AmountOf(name, stated).Value
	}
	return byDefault
}

// eviction returns a hard eviction threshold in bytes. 100% turns it off.
func (s ec2Settings) eviction(signal string, capacity, byDefault int64) int64 {
	stated := s.kubelet.EvictionHard[signal]
	if number, isShare := strings.CutSuffix(stated, "%"); isShare {
		if percent, err := strconv.ParseFloat(number, 64); err == nil {
			return int64(math.Ceil(float64(capacity) / 100 * math.Mod(percent, 100)))
		}
	} else if quantity, ok := yamldoc.ParseQuantity(stated); ok {
		return cluster.AmountOf(corev1.ResourceMemory, quantity).Value
	}
	return byDefault
}
