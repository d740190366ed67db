package gardener

import (
	"regexp"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/rules"
)

// The rules of this file mirror ValidateWorkerConfig, provider-aws.

// format is the form of one kind of AWS identifier.
type format struct {
	name, shape string
	maxLength   int
	pattern     func() *regexp.Regexp
}

var (
	profileNameFormat = format{
		name: "an instance profile's name", shape: "letters, digits and _+=,.@-",
		maxLength: 128, pattern: lazyregexp.New(`^[\w+=,.@-]+$`),
	}
	profileARNFormat = format{
		name: "an instance profile's ARN", shape: "arn: and then letters, digits, spaces and _+=,.@-/:",
		maxLength: 255, pattern: lazyregexp.New(`^arn:[\w +=,.@/:-]+$`),
	}
	snapshotFormat = format{
		name: "a snapshot id", shape: "snap- and then lower-case letters and digits",
		maxLength: 255, pattern: lazyregexp.New(`^snap-[a-z0-9]+$`),
	}
	reservationFormat = format{
		name: "a capacity reservation id", shape: "cr- and then lower-case letters and digits",
		maxLength: 255, pattern: lazyregexp.New(`^cr-[a-z0-9]+$`),
	}
	groupFormat = format{
		name: "a resource group's ARN", shape: "arn:PARTITION:resource-groups:...",
		maxLength: 255, pattern: lazyregexp.New(`^arn:[\w-]+:resource-groups:[\w+=,.@/:-]+$`),
	}
)

func (f *format) check(p *rules.Pass, at *field.Path, value string) {
	if len(value) > f.maxLength {
		p.Report(at, "%s may have %d characters, and this has %d", f.name, f.maxLength, len(value))
	} else if !f.pattern().MatchString(value) {
		p.Report(at, "%q is not %s, which is %s", value, f.name, f.shape)
	}
}

func forProfiles(check func(*rules.Pass, *gardener.InstanceProfile, *field.Path)) func(*rules.Pass) {
	return forConfigs(func(p *rules.Pass, c config) {
		if c.IAMInstanceProfile != nil {
			check(p, c.IAMInstanceProfile, c.at.Child("iamInstanceProfile"))
		}
	})
}

var profileNameOrARN = &rules.Rule{
	Name: "gardener-iam-name-or-arn", Severity: diag.Error,
	Doc:     "iamInstanceProfile has both a name and an arn, or neither. Gardener wants exactly one.",
	Example: "iamInstanceProfile:\n  name: gpu-nodes\n  arn: arn:aws:iam::123456789012:instance-profile/gpu-nodes",
	Check: forProfiles(func(p *rules.Pass, profile *gardener.InstanceProfile, at *field.Path) {
		switch {
		case profile.Name != nil && profile.ARN != nil:
			p.Report(at, "iamInstanceProfile has both name and arn, and takes exactly one").
				Helpf("remove one of them; an empty one counts too")
		case profile.Name == nil && profile.ARN == nil:
			p.Report(at, "iamInstanceProfile has neither name nor arn, and takes exactly one").
				Helpf("set one, or remove it to use the Shoot's own profile")
		}
	}),
}

var emptyProfileName = &rules.Rule{
	Name: "gardener-iam-empty-name", Severity: diag.Error,
	Doc:     "iamInstanceProfile.name is empty, which Gardener refuses.",
	Example: `iamInstanceProfile: {name: ""}`,
	Check: forProfiles(func(p *rules.Pass, profile *gardener.InstanceProfile, at *field.Path) {
		if ptr.Equal(profile.Name, new("")) {
			p.Report(at.Child("name"), "the instance profile's name is empty").
				Helpf("name a profile, or remove iamInstanceProfile to use the Shoot's own")
		}
	}),
}

var emptyProfileARN = &rules.Rule{
	Name: "gardener-iam-empty-arn", Severity: diag.Warning,
	Profiles: map[v1alpha1.Profile]diag.Severity{v1alpha1.ProfileCore: diag.Error},
	Doc:      "iamInstanceProfile.arn is empty. Gardener has accepted that since September 2025, but it names no profile.",
	Example:  `iamInstanceProfile: {arn: ""}`,
	Check: forProfiles(func(p *rules.Pass, profile *gardener.InstanceProfile, at *field.Path) {
		if ptr.Equal(profile.ARN, new("")) {
			p.Report(at.Child("arn"), "the instance profile's arn is empty").
				Helpf("give the ARN, or remove iamInstanceProfile to use the Shoot's own profile")
		}
	}),
}

var badProfile = &rules.Rule{
	Name: "gardener-iam-malformed", Severity: diag.Error,
	Doc:     "An instance profile's name or ARN is too long or has the wrong form, which Gardener refuses.",
	Example: "iamInstanceProfile: {arn: gpu-nodes}",
	Check: forProfiles(func(p *rules.Pass, profile *gardener.InstanceProfile, at *field.Path) {
		if name := ptr.Deref(profile.Name, ""); name != "" {
			profileNameFormat.check(p, at.Child("name"), name)
		}
		if arn := ptr.Deref(profile.ARN, ""); arn != "" {
			profileARNFormat.check(p, at.Child("arn"), arn)
		}
	}),
}

var badSnapshotID = &rules.Rule{
	Name: "gardener-snapshot-id", Severity: diag.Error,
	Doc:     "A data volume's snapshotID is not the id of an EBS snapshot, which Gardener refuses.",
	Example: "dataVolumes:\n  - {name: scratch, snapshotID: weights}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		for k, entry := range c.DataVolumes {
			if entry.SnapshotID != "" {
				snapshotFormat.check(p, c.at.Child("dataVolumes").Index(k).Child("snapshotID"), entry.SnapshotID)
			}
		}
	}),
}

var badReservation = &rules.Rule{
	Name: "gardener-reservation-malformed", Severity: diag.Error,
	Doc:     "A capacity reservation's id or its group's ARN has the wrong form, which Gardener refuses.",
	Example: "capacityReservation: {capacityReservationId: my-h100s}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		at := c.at.Child("capacityReservation")
		if id := c.CapacityReservation.ID; id != nil {
			reservationFormat.check(p, at.Child("capacityReservationId"), *id)
		}
		if group := c.CapacityReservation.GroupARN; group != nil {
			groupFormat.check(p, at.Child("capacityReservationResourceGroupArn"), *group)
		}
	}),
}
