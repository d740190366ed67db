package gardener

import (
	"math"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

// Mirrors validateInstanceMetadata, provider-aws.
var badMetadataOptions = &rules.Rule{
	Name: "gardener-metadata-options", Severity: diag.Error,
	Doc:     "instanceMetadataOptions has a hop limit outside 1 to 64 or an unknown httpTokens, which Gardener refuses.",
	Example: "instanceMetadataOptions: {httpTokens: always}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		at := c.at.Child("instanceMetadataOptions")
		rules.Between(p, at, "httpPutResponseHopLimit", c.InstanceMetadataOptions.HTTPPutResponseHopLimit, 1, 64)
		rules.OneOfOrNil(p, at.Child("httpTokens"), c.InstanceMetadataOptions.HTTPTokens, "required", "optional")
	}),
}

// Mirrors validateCpuOptions, provider-aws.
var badCPUOptions = &rules.Rule{
	Name: "gardener-cpu-options", Severity: diag.Error,
	Doc: "cpuOptions has only one of coreCount and threadsPerCore, or a value that AWS does not know, " +
		"which Gardener refuses.",
	Example: "cpuOptions: {threadsPerCore: 1}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		at, options := c.at.Child("cpuOptions"), c.CPUOptions
		switch {
		case options.CoreCount == nil && options.ThreadsPerCore != nil:
			p.Report(at.Child("coreCount"), "threadsPerCore is set without coreCount, and the two go together")
		case options.CoreCount != nil && options.ThreadsPerCore == nil:
			p.Report(at.Child("threadsPerCore"), "coreCount is set without threadsPerCore, and the two go together")
		}
		rules.Between(p, at, "threadsPerCore", options.ThreadsPerCore, 1, 2)
		rules.OneOfOrNil(p, at.Child("amdSevSnp"), options.AMDSevSnp, "enabled", "disabled")
	}),
}

// Mirrors ValidateWorkerConfig, provider-aws.
var reservationConflict = &rules.Rule{
	Name: "gardener-reservation-options", Severity: diag.Error,
	Doc: "capacityReservation has a preference in the wrong case, or settings that exclude each other, " +
		"which Gardener refuses.",
	Example: "capacityReservation:\n  capacityReservationPreference: open\n  capacityReservationId: cr-0123456789abcdef0",
	Check: forConfigs(func(p *rules.Pass, c config) {
		const targeted = "capacity-reservations-only"
		at, reservation := c.at.Child("capacityReservation"), c.CapacityReservation
		preferenceAt := at.Child("capacityReservationPreference")
		enum.CheckIfSet(p, preferenceAt, reservation.Preference, "open", "none", targeted)
		preference := ptr.Deref(reservation.Preference, "")
		if (preference == "open" || preference == "none") && (reservation.ID != nil || reservation.GroupARN != nil) {
			p.Report(preferenceAt, "the preference %s does not go with a reservation's id or group", preference).
				Helpf("use %s, or leave the preference out", targeted)
		}
		if reservation.ID != nil && reservation.GroupARN != nil {
			p.Report(at.Child("capacityReservationId"),
				"capacityReservationId and capacityReservationResourceGroupArn are both set").
				Helpf("keep one of them")
		}
	}),
}

func forInterfaces(check func(*rules.Pass, *gardener.NetworkInterface, *field.Path)) func(*rules.Pass) {
	return forConfigs(func(p *rules.Pass, c config) {
		for k := range c.NetworkInterfaces {
			check(p, &c.NetworkInterfaces[k], c.at.Child("networkInterfaces").Index(k))
		}
	})
}

const maxCard = 255

// Mirrors validateNetworkInterface, provider-aws.
var badInterface = &rules.Rule{
	Name: "gardener-network-interface", Severity: diag.Error,
	Doc: "A network interface has a type in the wrong case, a bad index or range, or both an index and a range, " +
		"which Gardener refuses.",
	Example: "networkInterfaces:\n  - {networkCardIndexRange: {from: 3, to: 1}, deviceIndex: 1, type: efa-only}",
	Check: forInterfaces(func(p *rules.Pass, nic *gardener.NetworkInterface, at *field.Path) {
		enum.CheckIfSet(p, at.Child("type"), nic.Type, "interface", "efa", "efa-only")
		rules.Between(p, at, "networkCardIndex", nic.NetworkCardIndex, 0, maxCard)
		rules.Between(p, at, "deviceIndex", &nic.DeviceIndex, 0, math.MaxInt32)
		cards := nic.NetworkCardIndexRange
		if cards == nil {
			return
		}
		if nic.NetworkCardIndex != nil {
			p.Report(at, "networkCardIndex and networkCardIndexRange are both set").Helpf("keep one of them")
		}
		at = at.Child("networkCardIndexRange")
		rules.Between(p, at, "from", &cards.From, 0, maxCard)
		rules.Between(p, at, "to", &cards.To, 0, maxCard)
		if cards.From > cards.To {
			p.Report(at, "the range of network cards is empty: from is %d and to is %d", cards.From, cards.To)
		}
	}),
}

// Mirrors validateNetworkInterfacesUnique, provider-aws.
var interfaceTwice = &rules.Rule{
	Name: "gardener-network-interface-twice", Severity: diag.Error,
	Doc:     "Two network interfaces have the same card and device, or there are more than 1,024, which Gardener refuses.",
	Example: "networkInterfaces:\n  - {type: efa}\n  - {networkCardIndexRange: {from: 0, to: 3}, type: efa}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		const maxInterfaces = 1024
		at, taken := c.at.Child("networkInterfaces"), map[[2]int64]bool{}
		for k, nic := range c.NetworkInterfaces {
			only := ptr.Deref(nic.NetworkCardIndex, 0)
			cards := ptr.Deref(nic.NetworkCardIndexRange, gardener.IndexRange{From: only, To: only})
			for card := max(cards.From, 0); card <= min(cards.To, maxCard); card++ {
				place := [2]int64{card, nic.DeviceIndex}
				if taken[place] {
					p.Report(at.Index(k), "an earlier interface is device %d of card %d too", nic.DeviceIndex, card)
					break
				}
				taken[place] = true
			}
			if len(taken) > maxInterfaces {
				p.Report(at, "the list makes more than %d interfaces", maxInterfaces)
				return
			}
		}
	}),
}

// Mirrors validateNetworkInterfaces, provider-aws.
var efaOnlyPrimary = &rules.Rule{
	Name: "gardener-efa-only-primary", Severity: diag.Error,
	Doc:     "The primary network interface is efa-only, which carries no IP traffic. Gardener refuses it.",
	Example: "networkInterfaces:\n  - {networkCardIndexRange: {from: 0, to: 3}, type: efa-only}",
	Check: forInterfaces(func(p *rules.Pass, nic *gardener.NetworkInterface, at *field.Path) {
		firstCard := ptr.Deref(nic.NetworkCardIndex,
			0) == 0 && ptr.Deref(nic.NetworkCardIndexRange, gardener.IndexRange{}).From == 0
		if firstCard && nic.DeviceIndex == 0 && ptr.Deref(nic.Type, "") == "efa-only" {
			p.Report(at.Child("type"),
				"the primary interface (card 0, device 0) is efa-only, which leaves the node without IP traffic").
				Helpf("use type efa for card 0, and efa-only from card 1")
		}
	}),
}

// Mirrors validatePlacement, provider-aws.
var badPlacement = &rules.Rule{
	Name: "gardener-placement", Severity: diag.Error,
	Doc: "placement has an unknown tenancy or affinity, a hostId without tenancy host, or a bad partition, " +
		"which Gardener refuses.",
	Example: "placement: {hostId: h-0123456789abcdef0}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		at, placement := c.at.Child("placement"), c.Placement
		rules.OneOfOrNil(p, at.Child("tenancy"), placement.Tenancy, "default", "dedicated", "host")
		rules.OneOfOrNil(p, at.Child("affinity"), placement.Affinity, "default", "host")
		rules.Between(p, at, "partitionNumber", placement.PartitionNumber, 1, math.MaxInt32)
		if placement.HostID != nil && ptr.Deref(placement.Tenancy, "") != "host" {
			p.Report(at.Child("hostId"), "hostId is set, and tenancy is not host").Helpf("set tenancy: host, or remove hostId")
		}
	}),
}

// Mirrors validateInstanceMarketOptions, provider-aws.
var badMarketType = &rules.Rule{
	Name: "gardener-market-type", Severity: diag.Error,
	Doc:     "instanceMarketOptions has no marketType or one in the wrong case, which Gardener refuses.",
	Example: "instanceMarketOptions: {marketType: Spot}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		if options := c.InstanceMarketOptions; options != nil {
			enum.CheckIfSet(p, c.at.Child("instanceMarketOptions", "marketType"), &options.MarketType,
				"on-demand", "spot", "capacity-block", "interruptible-capacity-reservation")
		}
	}),
}
