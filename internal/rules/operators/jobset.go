package operators

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
	"github.com/willrun/willrun/internal/rules/kubernetes"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors the JobSet CRD and ValidateCreate, sigs.k8s.io/jobset@v0.12.0 pkg/webhooks.
var invalidJobSet = &rules.Rule{
	Name: "jobset-invalid", Severity: diag.Error,
	Doc:     "JobSet's CRD or webhook refuses this object.",
	Example: "successPolicy:\n  operator: All\n  targetReplicatedJobs: [wokers]",
	Check: rules.For(func(p *rules.Pass, object *jobset.JobSet) {
		spec := &object.Spec
		jobs := &nameIndex{noun: "replicated job"}
		for i := range spec.ReplicatedJobs {
			checkReplicatedJob(p, spec, i, jobs)
		}
		rules.AtLeast(p, specPath, "ttlSecondsAfterFinished", spec.TTLSecondsAfterFinished, 0)
		if spec.Network != nil && spec.Network.Subdomain != "" {
			dnsLabel(p, specPath.Child("network", "subdomain"), spec.Network.Subdomain)
		}
		if manager, at := spec.ManagedBy, specPath.Child("managedBy"); manager != nil &&
			(len(*manager) > maxLabelLength || len(validation.IsDomainPrefixedPath(at, *manager)) > 0) {
			p.Report(at, "%q is not a valid controller name", *manager).
				Helpf("write a domain and a path in at most %d characters, such as %s", maxLabelLength, multiKueue)
		}
		if spec.StartupPolicy != nil {
			rules.OneOfOrEmpty(p, specPath.Child("startupPolicy", "startupPolicyOrder"), spec.StartupPolicy.StartupPolicyOrder,
				"AnyOrder", "InOrder")
		}
		if policy := spec.SuccessPolicy; policy != nil {
			at := specPath.Child("successPolicy")
			if policy.Operator == "" {
				p.Report(at.Child("operator"), "the success policy needs an operator, All or Any")
			}
			rules.OneOfOrEmpty(p, at.Child("operator"), policy.Operator, "All", "Any")
			checkTargets(p, at, policy.TargetReplicatedJobs, jobs)
		}
		if spec.FailurePolicy != nil {
			checkFailureRules(p, spec.FailurePolicy.Rules, jobs)
			checkRestarts(p, spec)
		}
		if spec.Coordinator != nil {
			checkCoordinator(p, object, jobs)
		}
		checkClaimPolicies(p, object)
	}),
}

var makesNoJobs = &rules.Rule{
	Name: "jobset-makes-no-jobs", Severity: diag.Warning,
	Doc:     "A replicated job depends on itself or has negative replicas. JobSet accepts that, and makes no Job of it.",
	Example: "- name: workers\n  dependsOn: [{name: workers, status: Ready}]",
}

func reportNoJobs(p *rules.Pass, at *field.Path, job, why string) {
	p.ReportAs(makesNoJobs, at, "%q %s, so its Jobs are not made", job, why)
	p.Assume(diag.Assumption{Reason: "a replicated job gets no Jobs", Weakens: diag.Starts, Path: at.String()})
}

func dnsLabel(p *rules.Pass, at *field.Path, name string) {
	if len(validation.IsDNS1035Label(name)) > 0 {
		p.Report(at, "%q is not a DNS label", name).
			Helpf("begin with a letter, and use at most 63 lower-case letters, digits and '-'")
	}
}

func checkReplicatedJob(p *rules.Pass, spec *jobset.Spec, i int, earlier *nameIndex) {
	job, at := &spec.ReplicatedJobs[i], specPath.Child("replicatedJobs").Index(i)
	for j, dependency := range job.DependsOn {
		at := at.Child("dependsOn").Index(j)
		enum.Check(p, at.Child("status"), dependency.Status, "Ready", "Complete")
		if i > 0 && dependency.Name == job.Name {
			reportNoJobs(p, at.Child("name"), job.Name, "depends on itself")
		} else if _, ok := earlier.index[dependency.Name]; !ok {
			p.Report(at.Child("name"), "no replicated job before this one is called %q", dependency.Name).
				Helpf("list a job after those that it depends on")
		}
	}
	if len(job.DependsOn) > 0 && spec.StartupPolicy != nil && spec.StartupPolicy.StartupPolicyOrder == "InOrder" {
		p.Report(at.Child("dependsOn"), "dependsOn cannot be used with startupPolicyOrder: InOrder").
			Helpf("drop the startupPolicy")
	}
	earlier.add(p, at.Child("name"), job.Name)
	if strings.Trim(job.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || strings.Trim(job.Name, "-") != job.Name {
		p.Report(at.Child("name"), "%q cannot be part of a Job's name", job.Name).
			Helpf("use lower-case letters and digits, with '-' between them")
	}
	if job.GroupName != "" {
		dnsLabel(p, at.Child("groupName"), job.GroupName)
	}
	if ptr.Deref(job.Replicas, 1) < 0 {
		reportNoJobs(p, at.Child("replicas"), job.Name, "has fewer than 0 replicas")
	}
	if int64(ptr.Deref(job.Replicas, 1))*int64(ptr.Deref(job.Template.Spec.Parallelism, 1)) > math.MaxInt32 {
		p.Report(at.Child("replicas"), "replicas times parallelism must not be above %d", math.MaxInt32)
	}
}

func checkTargets(p *rules.Pass, policy *field.Path, targets []string, jobs *nameIndex) {
	for i, target := range targets {
		jobs.find(p, policy.Child("targetReplicatedJobs").Index(i), target)
	}
}

// Mirrors validateFailurePolicy, sigs.k8s.io/jobset@v0.12.0 pkg/webhooks.
func checkFailureRules(p *rules.Pass, list []jobset.FailureRule, jobs *nameIndex) {
	named := &nameIndex{noun: "rule"}
	for i, rule := range list {
		at := specPath.Child("failurePolicy", "rules").Index(i)
		if rule.Name != "" {
			checkRuleName(p, at.Child("name"), rule.Name)
		}
		named.add(p, at.Child("name"), cmp.Or(rule.Name, fmt.Sprint("failurePolicyRule", i)))
		enum.Check(p, at.Child("action"), rule.Action,
			"FailJobSet", "RestartJobSet", "RestartJobSetAndIgnoreMaxRestarts", "RestartJob", "RestartJobAndIgnoreMaxRestarts")
		for j, reason := range rule.OnJobFailureReasons {
			// These are all the reasons for which Kubernetes fails a Job.
			rules.OneOf(p, at.Child("onJobFailureReasons").Index(j), reason,
				batchv1.JobReasonBackoffLimitExceeded, batchv1.JobReasonDeadlineExceeded,
				batchv1.JobReasonFailedIndexes, batchv1.JobReasonMaxFailedIndexesExceeded, batchv1.JobReasonPodFailurePolicy)
		}
		checkTargets(p, at, rule.TargetReplicatedJobs, jobs)
	}
}

// checkRestarts has what is refused even with the gates InPlaceRestart and RestartJob on.
func checkRestarts(p *rules.Pass, spec *jobset.Spec) {
	const maxReplicas = 1024
	restartsJobs := slices.ContainsFunc(spec.FailurePolicy.Rules, func(rule jobset.FailureRule) bool {
		return rule.Action == "RestartJob" || rule.Action == "RestartJobAndIgnoreMaxRestarts"
	})
	for i := range spec.ReplicatedJobs {
		at, job := specPath.Child("replicatedJobs").Index(i), &spec.ReplicatedJobs[i].Template.Spec
		if restartsJobs && ptr.Deref(spec.ReplicatedJobs[i].Replicas, 1) > maxReplicas {
			p.Report(at.Child("replicas"), "with a rule that restarts single Jobs, replicas may be at most %d", maxReplicas)
		}
		if spec.FailurePolicy.RestartStrategy != "InPlaceRestart" {
			continue
		}
		need := func(has bool, name, what string) {
			if !has {
				p.Report(at.Child("template", "spec", name), "with InPlaceRestart, %s must be %s", name, what)
			}
		}
		need(ptr.Deref(job.BackoffLimit, 0) == math.MaxInt32, "backoffLimit", "2147483647")
		need(ptr.Deref(job.PodReplacementPolicy, "") == batchv1.Failed, "podReplacementPolicy", "Failed")
		need(job.Completions != nil && ptr.Equal(job.Completions, job.Parallelism), "completions", "equal to parallelism")
	}
}

var ruleName = lazyregexp.New(`^[A-Za-z]([\w,:]{0,126}\w)?$`)

func checkRuleName(p *rules.Pass, at *field.Path, name string) {
	if !ruleName().MatchString(name) {
		p.Report(at, "%q cannot be the name of a rule", name).
			Helpf("begin with a letter, and use at most 128 letters, digits and '_', with ',' or ':' only between them")
	}
}

// Mirrors validateCoordinator and validateCoordinatorLabelValue, sigs.k8s.io/jobset@v0.12.0 pkg/webhooks.
func checkCoordinator(p *rules.Pass, object *jobset.JobSet, jobs *nameIndex) {
	coordinator, at := object.Spec.Coordinator, specPath.Child("coordinator")
	i, ok := jobs.find(p, at.Child("replicatedJob"), coordinator.ReplicatedJob)
	if !ok {
		return
	}
	job := &object.Spec.ReplicatedJobs[i]
	subdomain := object.Name
	if network := object.Spec.Network; network != nil && network.Subdomain != "" {
		subdomain = network.Subdomain
	}
	address := fmt.Sprintf("%s-%s-%d-%d.%s", object.Name, job.Name, coordinator.JobIndex, coordinator.PodIndex, subdomain)
	replicas, completions := ptr.Deref(job.Replicas, 1), job.Template.Spec.Completions
	switch {
	case coordinator.JobIndex < 0 || coordinator.JobIndex >= int(replicas):
		p.Report(at.Child("jobIndex"),
			"jobIndex is %d, and %q has %s, counted from 0", coordinator.JobIndex, job.Name, diag.Count(replicas, "Job"))
	case completions == nil || !isIndexed(job):
		p.Report(at.Child("replicatedJob"), "the coordinator's Job %q must be Indexed and have completions", job.Name)
	case coordinator.PodIndex < 0 || coordinator.PodIndex >= int(*completions):
		p.Report(at.Child("podIndex"), "podIndex is %d, and a Job of %q has %s, counted from 0",
			coordinator.PodIndex, job.Name, diag.Count(*completions, "pod"))
	case len(address) > maxLabelLength:
		p.Report(at, "the coordinator's address %q has %d characters, and is too long for the label that holds it",
			address, len(address)).
			Helpf("shorten the JobSet's name or set a short network.subdomain, to reach %d", maxLabelLength)
	}
}

// Mirrors validateVolumeClaimPolicies and validateReplicatedJobsVolumeClaims, sigs.k8s.io/jobset@v0.12.0 pkg/webhooks.
func checkClaimPolicies(p *rules.Pass, object *jobset.JobSet) {
	if len(object.Spec.VolumeClaimPolicies) == 0 {
		return
	}
	mounted, declared := map[string]bool{}, map[string]bool{}
	for i := range object.Spec.ReplicatedJobs {
		pod := &object.Spec.ReplicatedJobs[i].Template.Spec.Template.Spec
		for _, volume := range pod.Volumes {
			declared[volume.Name] = true
		}
		for container := range workload.Containers(pod) {
			for _, mount := range container.VolumeMounts {
				mounted[mount.Name] = true
			}
		}
	}
	claims := &nameIndex{noun: "claim template"}
	for i, policy := range object.Spec.VolumeClaimPolicies {
		policyAt := specPath.Child("volumeClaimPolicies").Index(i)
		for j, claim := range policy.Templates {
			at := policyAt.Child("templates").Index(j).Child("metadata", "name")
			claims.add(p, at, claim.Name)
			kubernetes.CheckClaimSpec(p, policyAt.Child("templates").Index(j).Child("spec"), &claim.Spec)
			switch name := claim.Name + "-" + object.Name; {
			case declared[claim.Name]:
				p.Report(at, "a pod template has a volume called %q too", claim.Name).Helpf("drop that volume: JobSet adds it")
			case !mounted[claim.Name]:
				p.Report(at, "no container mounts the claim %q", claim.Name)
			case len(name) > maxLabelLength:
				p.Report(at,
					"the claim's name %q is too long: it has %d characters, and can have at most %d", name, len(name), maxLabelLength)
			}
		}
	}
}
