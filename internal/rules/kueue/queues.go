package kueue

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors the ClusterQueue CRD and ValidateClusterQueue, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkClusterQueue(p *rules.Pass, queue *api.ClusterQueue) {
	s := &queue.Spec
	cohortField := "cohortName"
	if p.Kind.Version == "v1beta1" {
		cohortField = "cohort"
	}
	optionalName(p, specPath.Child(cohortField), s.CohortName)
	groups := resourceGroups{Pass: p, parentField: cohortField, hasParent: s.CohortName != "", ofQueue: true}
	// A cohort under the other version's name has its own error, and the limits are then no second mistake.
	groups.hasParent = groups.hasParent || slices.ContainsFunc(p.DecodeFindings, func(f diag.Finding) bool {
		return f.Path == "spec.cohort" || f.Path == "spec.cohortName"
	})
	flavors := groups.check(s.ResourceGroups)

	oneOf(p, specPath.Child("queueingStrategy"), s.QueueingStrategy, api.StrictFIFO, api.BestEffortFIFO)
	checkStopPolicy(p, s.StopPolicy)
	checkWeight(p, s.FairSharing)
	reportAll(p, metav1validation.ValidateLabelSelector(s.NamespaceSelector,
		metav1validation.LabelSelectorValidationOptions{}, specPath.Child("namespaceSelector")))
	if s.AdmissionScope != nil && s.AdmissionScope.AdmissionMode == "" {
		p.Report(specPath.Child("admissionScope", "admissionMode"), "admissionScope has no admissionMode")
	} else if s.AdmissionScope != nil {
		oneOf(p, specPath.Child("admissionScope", "admissionMode"), s.AdmissionScope.AdmissionMode,
			api.UsageBasedAdmissionFairSharing, api.NoAdmissionFairSharing)
	}
	if s.FlavorFungibility != nil {
		checkFungibility(p, s.FlavorFungibility)
	}
	if s.Preemption != nil {
		checkPreemption(p, s.Preemption)
	}
	if s.AdmissionChecksStrategy != nil {
		checkStrategy(p, s.AdmissionChecksStrategy.AdmissionChecks, flavors)
	}
}

// Mirrors validateCohort, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkCohort(p *rules.Pass, cohort *api.Cohort) {
	optionalName(p, specPath.Child("parentName"), cohort.Spec.ParentName)
	checkWeight(p, cohort.Spec.FairSharing)
	groups := resourceGroups{Pass: p, parentField: "parentName", hasParent: cohort.Spec.ParentName != ""}
	groups.check(cohort.Spec.ResourceGroups)
}

func checkStopPolicy(p *rules.Pass, policy *api.StopPolicy) {
	oneOf(p, specPath.Child("stopPolicy"), ptr.Deref(policy, ""), api.None, api.Hold, api.HoldAndDrain)
}

// Mirrors validateFairSharing, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkWeight(p *rules.Pass, sharing *api.FairSharing) {
	if sharing != nil && sharing.Weight != nil && sharing.Weight.Sign() < 0 {
		p.Report(specPath.Child("fairSharing", "weight"), "the weight is %s, and must not be negative", new(*sharing.Weight))
	}
}

// Mirrors validateFlavorFungibility, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkFungibility(p *rules.Pass, fungibility *api.FlavorFungibility) {
	at := specPath.Child("flavorFungibility")
	oneOf(p, at.Child("whenCanBorrow"), fungibility.WhenCanBorrow, api.MayStopSearch, api.TryNextFlavor)
	oneOf(p, at.Child("whenCanPreempt"), fungibility.WhenCanPreempt, api.MayStopSearch, api.TryNextFlavor)
	if fungibility.Preference == nil {
		return
	}
	oneOf(p, at.Child("preference"), *fungibility.Preference, api.BorrowingOverPreemption, api.PreemptionOverBorrowing)
	if fungibility.WhenCanBorrow != api.TryNextFlavor || fungibility.WhenCanPreempt == api.MayStopSearch {
		p.Report(at.Child("preference"),
			"a preference needs both whenCanBorrow and whenCanPreempt to be %s", api.TryNextFlavor)
	}
}

// Mirrors validatePreemption, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkPreemption(p *rules.Pass, preemption *api.ClusterQueuePreemption) {
	const never, lower = api.PreemptionPolicyNever, api.PreemptionPolicyLowerPriority
	at := specPath.Child("preemption")
	reclaim := preemption.ReclaimWithinCohort
	oneOf(p, at.Child("reclaimWithinCohort"), reclaim, never, lower, api.PreemptionPolicyAny)
	oneOf(p, at.Child("withinClusterQueue"), preemption.WithinClusterQueue, never, lower,
		api.PreemptionPolicyLowerOrNewerEqualPriority)
	if preemption.BorrowWithinCohort == nil {
		return
	}
	at = at.Child("borrowWithinCohort", "policy")
	policy := preemption.BorrowWithinCohort.Policy
	oneOf(p, at, policy, api.BorrowWithinCohortPolicyNever, api.BorrowWithinCohortPolicyLowerPriority)
	if policy == api.BorrowWithinCohortPolicyLowerPriority && (reclaim == "" || reclaim == never) {
		p.Report(at, "a queue cannot preempt in order to borrow while reclaimWithinCohort is Never").
			Helpf("set reclaimWithinCohort to LowerPriority or Any")
	}
}

// Mirrors validateAdmissionCheckOnFlavors, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkStrategy(p *rules.Pass, checks []api.AdmissionCheckStrategyRule, flavors sets.Set[string]) {
	list := specPath.Child("admissionChecksStrategy", "admissionChecks")
	if p.Kind.Version != "v1beta1" && !sized(p, list, "admissionChecks", len(checks), 1, 64) {
		return
	}
	for i, check := range checks {
		if check.Name == "" {
			p.Report(list.Index(i).Child("name"), "the entry names no AdmissionCheck")
		}
		for j, flavor := range check.OnFlavors {
			// Kueue lets a stored queue keep an entry that it would refuse in a new one.
			if !flavors.Has(string(flavor)) && p.Old == nil {
				p.Report(list.Index(i).Child("onFlavors").Index(j), "the queue has no flavor %q", flavor).
					Suggest(string(flavor), sets.List(flavors))
			}
		}
	}
}

// resourceGroups checks the quotas of a ClusterQueue or a Cohort.
type resourceGroups struct {
	*rules.Pass
	parentField string
	hasParent   bool
	// ofQueue is unset for a cohort, which can also lend what its members have.
	ofQueue bool
}

// check returns the names of the flavors.
// Mirrors validateResourceGroups, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func (c resourceGroups) check(groups []api.ResourceGroup) sets.Set[string] {
	flavors, covered := sets.New[string](), sets.New[corev1.ResourceName]()
	sized(c.Pass, specPath.Child("resourceGroups"), "resourceGroups", len(groups), 0, 16)
	for i, group := range groups {
		at := specPath.Child("resourceGroups").Index(i)
		sized(c.Pass, at.Child("flavors"), "flavors", len(group.Flavors), 1, 64)
		coverageValid := sized(c.Pass, at.Child("coveredResources"), "coveredResources", len(group.CoveredResources), 1, 64)
		for j, name := range group.CoveredResources {
			labelKey(c.Pass, at.Child("coveredResources").Index(j), string(name))
			if covered.Has(name) {
				c.Report(at.Child("coveredResources").Index(j), "%s is covered twice", name).
					Helpf("list all of its flavors in one resource group")
			}
			covered.Insert(name)
		}
		for j, flavor := range group.Flavors {
			at := at.Child("flavors").Index(j)
			requiredName(c.Pass, at.Child("name"), flavor.Name)
			if flavors.Has(string(flavor.Name)) {
				c.Report(at.Child("name"), "flavor %q is listed twice", flavor.Name).
					Helpf("cover all of its resources in one resource group")
			}
			flavors.Insert(string(flavor.Name))
			if coverageValid {
				c.checkCoverage(at.Child("resources"), flavor, group.CoveredResources)
			}
			for k := range flavor.Resources {
				c.checkQuota(at.Child("resources").Index(k), &flavor.Resources[k])
			}
		}
	}
	return flavors
}

// Mirrors validateFlavorQuotas, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func (c resourceGroups) checkCoverage(at *field.Path, flavor api.FlavorQuotas, covered []corev1.ResourceName) {
	for _, name := range covered {
		if !slices.ContainsFunc(flavor.Resources, func(quota api.ResourceQuota) bool { return quota.Name == name }) {
			c.Report(at, "flavor %q gives no quota for %s, which its group covers", flavor.Name, name).
				Helpf("add it, with a nominalQuota of 0 if need be")
			return
		}
	}
	for i, quota := range flavor.Resources {
		switch at := at.Index(i).Child("name"); {
		case !slices.Contains(covered, quota.Name):
			c.Report(at, "%s is not in coveredResources", quota.Name)
		case i >= len(covered):
			c.Report(at, "%s has two quotas in flavor %q", quota.Name, flavor.Name)
		case quota.Name != covered[i]:
			c.Report(at, "%s is listed where coveredResources has %s", quota.Name, covered[i]).
				Helpf("list the quotas in the order of coveredResources")
		default:
			continue
		}
		return
	}
}

// Mirrors validateResourceQuantity, validateLimit and validateLendingLimit, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func (c resourceGroups) checkQuota(at *field.Path, quota *api.ResourceQuota) {
	// Only a quantity that was never parsed has no format. In a ClusterQueue, Kueue's webhook makes it 0.
	if quota.NominalQuota.Format == "" && !c.ofQueue && c.JSON != nil && len(c.DecodeFindings) == 0 {
		c.Report(at.Child("nominalQuota"), "%s has no nominalQuota", quota.Name)
	}
	amounts := []struct {
		name  string
		value *resource.Quantity
	}{
		{"nominalQuota", &quota.NominalQuota},
		{"borrowingLimit", quota.BorrowingLimit},
		{"lendingLimit", quota.LendingLimit},
	}
	for _, amount := range amounts {
		switch at := at.Child(amount.name); {
		case amount.value == nil:
		case amount.value.Sign() < 0:
			c.Report(at, "%s is %s, and must not be negative", amount.name, ptr.To(*amount.value))
		case amount.name != "nominalQuota" && !c.hasParent:
			c.Report(at, "%s needs a cohort to share with, and spec.%s names none", amount.name, c.parentField)
		case amount.name == "lendingLimit" && c.ofQueue && ptr.To(*amount.value).Cmp(quota.NominalQuota) > 0:
			c.Report(at,
				"the queue would lend %s %s, and has only %s", ptr.To(*amount.value), quota.Name, ptr.To(quota.NominalQuota))
		}
	}
}
