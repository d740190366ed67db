package gardener

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Gardener accepts what these rules find, and AWS refuses it when it starts a machine, so the pool gets no nodes.
// They are warnings because AWS raises its limits from time to time.

// span is a range that includes both ends. The zero value means that the setting is not taken.
type span struct{ min, max int64 }

// ebsType has the limits of one volume type. Sizes are in GiB and throughput in MiB/s.
type ebsType struct {
	size, iops, throughput span
	iopsPerGiB             int64
}

const (
	gp3BaseIOPS       = 3000
	gp3IOPSPerMiBPerS = 4
)

// ebs returns the limits of a volume type, or false for a type that is not known.
func ebs(volumeType string) (ebsType, bool) {
	switch volumeType {
	case "gp3":
		return ebsType{
			size: span{1, 65536}, iops: span{gp3BaseIOPS, 80000}, iopsPerGiB: 500, throughput: span{125, 2000},
		}, true
	case "io1":
		return ebsType{size: span{4, 16384}, iops: span{100, 64000}, iopsPerGiB: 50}, true
	case "io2":
		return ebsType{size: span{4, 65536}, iops: span{100, 256000}, iopsPerGiB: 1000}, true
	case "gp2":
		return ebsType{size: span{1, 16384}}, true
	case "st1", "sc1":
		return ebsType{size: span{125, 16384}}, true
	case "standard":
		return ebsType{size: span{1, 1024}}, true
	}
	return ebsType{}, false
}

// gibibytes reads a size in the one form that Gardener takes: digits and then Gi.
func gibibytes(size string) (int64, bool) {
	digits, ok := strings.CutSuffix(size, "Gi")
	value, err := strconv.ParseUint(digits, 10, 48)
	return int64(value), ok && err == nil
}

// positive returns a setting, or 0 when it is unset or is one that Gardener refuses anyway.
func positive(setting *int32) int64 { return int64(max(ptr.Deref(setting, 0), 0)) }

var io2WithoutIOPS = &rules.Rule{
	Name: "ebs-io2-without-iops", Severity: diag.Warning,
	Doc:     "A volume of type io2 has no iops. Gardener accepts it, AWS does not, and the pool gets no nodes.",
	Example: "volume: {type: io2, size: 100Gi}",
	Check:   forVolumes(func(p *rules.Pass, v volume) { reportMissingIOPS(p, v, "io2") }),
}

var outsideEBSRange = &rules.Rule{
	Name: "ebs-outside-range", Severity: diag.Warning,
	Doc:     "A volume's size, iops or throughput is outside what AWS offers for its type, so the pool gets no nodes.",
	Example: "volume: {type: gp3, size: 100Gi}\nproviderConfig:\n  volume: {iops: 1000}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		limits, _ := ebs(v.TypeName())
		check := func(parent *field.Path, name string, value int64, offered span, unit string) {
			if offered != (span{}) && (value < offered.min || value > offered.max) {
				p.Report(parent.Child(name), "%s of %s is %d%s, and AWS offers %d to %d%s for %s",
					name, v.title, value, unit, offered.min, offered.max, unit, v.TypeName()).
					Helpf("use %d%s", min(max(value, offered.min), offered.max), unit)
			}
		}
		if size, ok := gibibytes(v.Size); ok {
			check(v.at, "size", size, limits.size, "Gi")
		}
		if iops := positive(v.IOPS); iops > 0 {
			check(v.speedAt, "iops", iops, limits.iops, "")
		}
		if throughput := positive(v.Throughput); throughput > 0 {
			check(v.speedAt, "throughput", throughput, limits.throughput, " MiB/s")
		}
	}),
}

var throughputNotTaken = &rules.Rule{
	Name: "ebs-throughput-not-taken", Severity: diag.Warning,
	Doc:     "Throughput is set on a volume that is not gp3. AWS refuses it, so the pool gets no nodes.",
	Example: "volume: {type: gp2, size: 100Gi}\nproviderConfig:\n  volume: {throughput: 250}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		if limits, known := ebs(v.TypeName()); known && limits.throughput == (span{}) && positive(v.Throughput) > 0 {
			p.Report(v.speedAt.Child("throughput"), "%s is of type %s, and AWS takes throughput for gp3 only",
				v.title, v.TypeName()).
				Helpf("remove throughput, or use type gp3")
		}
	}),
}

var iopsNotTaken = &rules.Rule{
	Name: "ebs-iops-not-taken", Severity: diag.Warning,
	Doc:     "iops is set on a volume whose type takes none. AWS refuses it, so the pool gets no nodes.",
	Example: "volume: {type: gp2, size: 100Gi}\nproviderConfig:\n  volume: {iops: 3000}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		if limits, known := ebs(v.TypeName()); known && limits.iops == (span{}) && positive(v.IOPS) > 0 {
			p.Report(v.iopsPath(), "%s is of type %s, and AWS takes iops for gp3, io1 and io2 only", v.title, v.TypeName()).
				Helpf("remove iops, or use type gp3")
		}
	}),
}

var iopsAboveSize = &rules.Rule{
	Name: "ebs-iops-above-size", Severity: diag.Warning,
	Doc:     "A volume has more iops than AWS allows for its size, so the pool gets no nodes.",
	Example: "volume: {type: gp3, size: 30Gi}\nproviderConfig:\n  volume: {iops: 16000}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		limits, _ := ebs(v.TypeName())
		size, sized := gibibytes(v.Size)
		if !sized || limits.iopsPerGiB == 0 {
			return
		}
		most := size * limits.iopsPerGiB
		if v.TypeName() == "gp3" {
			most = max(most, gp3BaseIOPS)
		}
		if iops := positive(v.IOPS); iops > most {
			p.Report(v.iopsPath(), "%s asks for %d iops, and a volume of type %s and size %s has at most %d (%d per GiB)",
				v.title, iops, v.TypeName(), v.Size, most, limits.iopsPerGiB).
				Helpf("use %d iops, or a size of %dGi", most, (iops+limits.iopsPerGiB-1)/limits.iopsPerGiB)
		}
	}),
}

var throughputAboveIOPS = &rules.Rule{
	Name: "ebs-throughput-above-iops", Severity: diag.Warning,
	Doc: "A gp3 volume's throughput in MiB/s is above a quarter of its iops. " +
		"AWS refuses it, so the pool gets no nodes.",
	Example: "volume: {type: gp3, size: 100Gi}\nproviderConfig:\n  volume: {throughput: 1000}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		iops, throughput := int64(ptr.Deref(v.IOPS, gp3BaseIOPS)), positive(v.Throughput)
		if needed := throughput * gp3IOPSPerMiBPerS; v.TypeName() == "gp3" && iops > 0 && needed > iops {
			p.Report(v.speedAt.Child("throughput"),
				"%s asks for a throughput of %d MiB/s, and with %d iops gp3 gives at most %d",
				v.title, throughput, iops, iops/gp3IOPSPerMiBPerS).
				Helpf("set iops to %d or more", needed)
		}
	}),
}
