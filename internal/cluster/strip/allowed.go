package strip

import (
	"reflect"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// allowedFields hold names, references, selectors and modes, in whichever type they are.
const allowedFields = `
	apiVersion apiGroup group kind name namespace labels reason type state mode version
	key keys values operator matchLabels selector nodeSelector nodeLabels topologyKey namespaces matchLabelKeys mismatchLabelKeys
	kubeletVersion nodeName nominatedNodeName schedulerName priorityClassName priorityClass runtimeClassName serviceAccountName
	image hostIP restartPolicy resource containerName fieldPath localhostProfile level role user
	mountPath subPath path server driver claimName secretName volumeName storageClassName volumeAttributesClassName provisioner
	resourceClaimName resourceClaimTemplateName deviceClassName extendedResourceName request handler
	clusterIP serviceName subdomain schedule timeZone managedBy controllerName
	levels nodeLabel required preferred podSetGroupName podSetSliceRequiredTopology topology podIndexLabel subGroupIndexLabel
	universal prefix suffix roots
	groupName status startupPolicy startupPolicyOrder submissionMode clusterSelector launcherCreationPolicy mpiImplementation
	nprocPerNode queue parent volumeClaimName subGroupPolicyType
	componentType cpu memory gpu gpuType custom
	model backend searchStrategy runtimeVersionOverride profilerImage gpuSku interconnect optimizationType pvcName phase
`

// isAllowed reports whether a field of text stays.
func isAllowed(owner reflect.Type, name string) bool {
	if owner.PkgPath() == reflect.TypeFor[admissionv1.Rule]().PkgPath() {
		return name != "url" && name != "path"
	}
	if name == "value" {
		return owner == reflect.TypeFor[corev1.Taint]() || owner == reflect.TypeFor[corev1.Toleration]()
	}
	return slices.Contains(strings.Fields(allowedFields), name)
}

// isHarmless reports whether a value stays whole.
func isHarmless(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[resource.Quantity](), reflect.TypeFor[intstr.IntOrString](),
		reflect.TypeFor[metav1.Time](), reflect.TypeFor[metav1.MicroTime](), reflect.TypeFor[metav1.Duration]():
		return true
	}
	switch t.PkgPath() {
	case reflect.TypeFor[apiextensions.Schema]().PkgPath():
		// Every user of a cluster may read the schemas of its kinds.
		return true
	case reflect.TypeFor[gardener.Shoot]().PkgPath(), reflect.TypeFor[karpenter.NodePool]().PkgPath(), reflect.TypeFor[v1alpha1.Policy]().PkgPath():
		// These types have only the fields that rules read, which describe node pools and settings.
		return true
	}
	return false
}

// isUnsafe reports whether a value goes whole. Probes and hooks carry commands, headers and URLs, and are not valid without them.
func isUnsafe(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[corev1.Probe](), reflect.TypeFor[corev1.Lifecycle](), reflect.TypeFor[corev1.EphemeralContainer](),
		reflect.TypeFor[runtime.RawExtension](), reflect.TypeFor[metav1.ManagedFieldsEntry]():
		return true
	}
	return false
}

// keepsMessage reports whether a message is the scheduler's, Kueue's, an admission check's or our own.
// Others can quote a program's last output, or the field that a server refused.
func keepsMessage(owner any) bool {
	switch owner := owner.(type) {
	case *kueue.AdmissionCheckState:
		return true
	case *corev1.PodCondition:
		return owner.Type == corev1.PodScheduled
	case *corev1.NodeCondition:
		return owner.Type == cluster.GPUHealthCondition
	case *metav1.Condition:
		return slices.Contains([]string{kueue.WorkloadQuotaReserved, kueue.WorkloadEvicted, kueue.ClusterQueueActive}, owner.Type)
	}
	return false
}

// readAnnotations are those that a rule reads on an object of the cluster. One that ends in / or - stands for all that begin so.
var readAnnotations = []string{
	"willrun.dev/", corev1.MirrorPodAnnotationKey, corev1.BetaStorageClassAnnotation, "storageclass.kubernetes.io/is-default-class",
	kueue.WorkloadAnnotation, "kueue.x-k8s.io/podset-", "kueue.x-k8s.io/pod-group-", workload.MinParallelismAnnotation,
	workload.SyncCompletionsAnnotation, workload.ElasticAnnotation, workload.GatedByAnnotation, workload.PrebuiltWorkloadLabel,
	workload.JobSetExclusiveAnnotation, workload.JobSetNodeSelectorAnnotation, lws.ExclusiveAnnotation, lws.SubGroupExclusiveAnnotation,
	dynamo.GroveAnnotation,
}

func isRead(annotation string) bool {
	return slices.ContainsFunc(readAnnotations, func(read string) bool {
		isPrefix := strings.HasSuffix(read, "/") || strings.HasSuffix(read, "-")
		return annotation == read || isPrefix && strings.HasPrefix(annotation, read)
	})
}
