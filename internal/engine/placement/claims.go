package placement

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

func claimPath(volume int) *field.Path {
	return workload.SpecPath.Child("volumes").Index(volume).Child("persistentVolumeClaim", "claimName")
}

// LacksClaim reports whether a finding says that a claim, or its volume, does not exist.
func LacksClaim(finding diag.Finding) bool {
	return finding.Rule == missingClaim.Name || finding.Rule == unboundClaim.Name
}

var missingClaim = &rules.Rule{
	Name: "missing-volume-claim", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The pods mount a PersistentVolumeClaim that their namespace does not have, " +
		"so the scheduler never places them.",
	Example: "volumes:\n- name: data\n  persistentVolumeClaim: {claimName: corpsu}",
	CheckPods: func(p *rules.PodPass) {
		for i, volume := range p.Set.Pod.Spec.Volumes {
			if volume.PersistentVolumeClaim == nil || p.Set.Count == 0 || p.Set.Added(claimPath(i).String()) {
				continue
			}
			name := volume.PersistentVolumeClaim.ClaimName
			_, presence := cluster.Get[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace, name)
			if presence == cluster.Absent && !claimIsExpected(p.Pass, name) {
				p.Report(claimPath(i), "namespace %s has no PersistentVolumeClaim %q", p.Namespace, name).
					Helpf("create the claim, or check it together with this file").
					Suggest(name, cluster.Names[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace))
			}
		}
	},
}

// claimIsExpected reports whether a controller creates a claim: the object's own operator, or that of any StatefulSet.
func claimIsExpected(p *rules.Pass, name string) bool {
	if slices.Contains(p.Workload.CreatedClaims, name) {
		return true
	}
	stem := strings.TrimRight(name, "0123456789")
	for set := range cluster.List[appsv1.StatefulSet](p.Cluster.Unrecorded(), p.Namespace) {
		for _, claim := range set.Spec.VolumeClaimTemplates {
			if stem == claim.Name+"-"+set.Name+"-" {
				return true
			}
		}
	}
	return false
}

var unboundClaim = &rules.Rule{
	Name: "unbound-volume-claim", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The pods mount a claim that gets no volume: no PersistentVolume matches, " +
		"and its StorageClass does not exist or makes none.",
	Example:     "kind: PersistentVolumeClaim\nspec: {storageClassName: fast-sdd}",
	CheckPods:   reportObstacles,
	AlsoReports: []*rules.Rule{unsupportedAccessMode},
}

var (
	unsupportedAccessMode = &rules.Rule{
		Name: "unsupported-access-mode", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "A claim asks for a ReadWriteMany file system, and its StorageClass makes disks, whose driver refuses that.",
		Example: "kind: PersistentVolumeClaim\nspec: {accessModes: [ReadWriteMany]}  # the default class is EBS",
	}
	notEnoughStorage = &rules.Rule{
		Name: "not-enough-storage", Severity: diag.Error, Verdict: diag.Never,
		Doc: "On each node that could hold the pods, their StorageClass reports too little room, " +
			"or there are too few PersistentVolumes for their claims.",
		Example: "resources:\n  requests: {storage: 2Ti}  # the CSIStorageCapacity of the GPU nodes has 800Gi",
	}
	tooManyVolumes = &rules.Rule{
		Name: "too-many-volumes", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "One pod has more volumes of a CSI driver than any node that could hold it can attach.",
		Example: "volumes:  # three claims, and the CSINode has allocatable: {count: 2}",
	}
)

// reportObstacles reports the claims that get no volume, whichever nodes there are.
func reportObstacles(p *rules.PodPass) {
	if p.Set.Count == 0 || p.Set.OwnedByOther {
		return
	}
	for _, claim := range volumes.ClaimsOf(p.Context, p.Set, max(int(p.Set.Needed), 1)) {
		obstacle := claim.Obstacle
		if obstacle == nil {
			continue
		}
		finding := p.Report(claim.Path(), "%s", obstacle.Message).Helpf("%s", obstacle.Help)
		if obstacle.MissingClass {
			finding.Suggest(claim.Class, cluster.Names[storagev1.StorageClass](p.Cluster, ""))
		}
		if obstacle.AccessMode {
			unsupportedAccessMode.Classify(finding, p.Policy)
		}
		if p.Set.Needed == 0 {
			fewerFit.Classify(finding.Notef("the workload starts without these pods, and they stay pending"), p.Policy)
		}
	}
}
