package policy

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/rules"
)

func checkArmada(p *rules.Pass, spec *v1alpha1.PolicySpec) {
	at := specPath.Child("armada", "submission")
	stated, effective := &spec.Armada.Submission, armada.Submission(spec)
	rules.AtLeast(p, at, "maxPodSpecSizeBytes", stated.MaxPodSpecSizeBytes, 1)
	checkAmounts(p, at.Child("minJobResources"), stated.MinJobResources)
	checkAmounts(p, at.Child("defaultJobLimits"), stated.DefaultJobLimits)
	minimum, maximum := effective.MinTerminationGracePeriod.Duration, effective.MaxTerminationGracePeriod.Duration
	if minimum < 0 {
		p.Report(at.Child("minTerminationGracePeriod"), "minTerminationGracePeriod is %s, and must not be negative", minimum)
	} else if minimum > maximum {
		p.Report(at.Child("maxTerminationGracePeriod"),
			"maxTerminationGracePeriod is %s, below the minimum of %s", maximum, minimum)
	}
	for _, name := range slices.Sorted(maps.Keys(stated.MaxOversubscriptionByResourceRequest)) {
		ratioAt := at.Child("maxOversubscriptionByResourceRequest").Key(string(name))
		checkResourceName(p, ratioAt, name)
		if ratio := stated.MaxOversubscriptionByResourceRequest[name]; ratio < 1 {
			p.Report(ratioAt, "the ratio of limit to request for %s is %g, and must be 1 or more", name, ratio)
		}
	}
	checkTolerations(p, at.Child("defaultJobTolerations"), stated.DefaultJobTolerations)
	for _, class := range slices.Sorted(maps.Keys(stated.DefaultJobTolerationsByPriorityClass)) {
		checkTolerations(p, at.Child("defaultJobTolerationsByPriorityClass").Key(class),
			stated.DefaultJobTolerationsByPriorityClass[class])
	}
	for _, name := range slices.Sorted(maps.Keys(stated.DefaultJobTolerationsByResourceRequest)) {
		listAt := at.Child("defaultJobTolerationsByResourceRequest").Key(name)
		checkResourceName(p, listAt, corev1.ResourceName(name))
		checkTolerations(p, listAt, stated.DefaultJobTolerationsByResourceRequest[name])
	}

	at = specPath.Child("armada", "scheduling")
	scheduling := &spec.Armada.Scheduling
	rules.AtLeast(p, at, "maximumSchedulingBurst", scheduling.MaximumSchedulingBurst, 1)
	rules.AtLeast(p, at, "maximumPerQueueSchedulingBurst", scheduling.MaximumPerQueueSchedulingBurst, 1)
	for i, resourceType := range scheduling.SupportedResourceTypes {
		checkResourceName(p, at.Child("supportedResourceTypes").Index(i).Child("name"), resourceType.Name)
	}
}

// checkTolerations finds here what would otherwise be blamed on every job.
func checkTolerations(p *rules.Pass, at *field.Path, tolerations []corev1.Toleration) {
	for i, toleration := range tolerations {
		rules.OneOfOrEmpty(p, at.Index(i).Child("operator"), toleration.Operator,
			corev1.TolerationOpEqual, corev1.TolerationOpExists)
		rules.OneOfOrEmpty(p, at.Index(i).Child("effect"), toleration.Effect, rules.TaintEffects...)
	}
}

func checkKueue(p *rules.Pass, kueue *v1alpha1.KueueSettings) {
	checkSelector(p, specPath.Child("kueue", "managedJobsNamespaceSelector"), kueue.ManagedJobsNamespaceSelector)
	at := specPath.Child("kueue", "resources")
	rules.OneOfOrEmpty(p, at.Child("quotaCheckStrategy"), kueue.Resources.QuotaCheckStrategy,
		"BlockUndeclared", "IgnoreUndeclared")
	for i, transformation := range kueue.Resources.Transformations {
		itemAt := at.Child("transformations").Index(i)
		checkResourceName(p, itemAt.Child("input"), transformation.Input)
		rules.OneOfOrEmpty(p, itemAt.Child("strategy"), transformation.Strategy, "Retain", "Replace")
	}
}

func checkManager(p *rules.Pass, spec *v1alpha1.PolicySpec) {
	modes := []v1alpha1.WebhookMode{
		v1alpha1.WebhookAudit, v1alpha1.WebhookWarn, v1alpha1.WebhookDenyInvalid, v1alpha1.WebhookDenyNever,
	}
	rules.OneOfOrEmpty(p, specPath.Child("webhook", "mode"), spec.Webhook.Mode, modes...)
	for i, entry := range spec.Webhook.Namespaces {
		at := specPath.Child("webhook", "namespaces").Index(i)
		rules.OneOf(p, at.Child("mode"), entry.Mode, modes...)
		checkSelector(p, at.Child("selector"), entry.Selector)
		if len(entry.Names) == 0 && entry.Selector == nil {
			p.Report(at, "the entry chooses no namespace").Helpf("give names or a selector")
		}
		for j, name := range entry.Names {
			checkNamespace(p, at.Child("names").Index(j), name)
		}
	}

	at := specPath.Child("admissionCheck")
	check := &spec.AdmissionCheck
	rules.AtLeast(p, at, "maxWaitSeconds", check.MaxWaitSeconds, 0)
	rules.AtLeast(p, at, "maxRetries", check.MaxRetries, 0)
	rules.AtLeast(p, at, "retryDelaySeconds", check.RetryDelaySeconds, 1)
	rules.AtLeast(p, at, "graceSeconds", check.GraceSeconds, 0)
	rules.AtLeast(p, at, "maxRejections", check.MaxRejections, 0)
	rules.AtLeast(p, at, "rejectionWindowSeconds", check.RejectionWindowSeconds, 1)

	if maximum := spec.GPUHealth.MaxTainted; maximum != nil {
		n, err := intstr.GetScaledValueFromIntOrPercent(maximum, 100, true)
		if err != nil || n < 0 || maximum.Type == intstr.String && n > 100 {
			p.Report(specPath.Child("gpuHealth", "maxTainted"),
				"maxTainted is %q, and must be a number of nodes or a share such as 10%%", maximum.String())
		}
	}
}
