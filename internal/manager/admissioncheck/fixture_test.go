package admissioncheck

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/workload"
)

const gpu = "nvidia.com/gpu"

var ourNames = sets.New[kueue.AdmissionCheckReference]("willrun")

// fixture is a cluster in memory. Its nodes have 8 GPUs, and are named node-0 and so on. The teams a and b share
// a cohort, and c is alone. Each team has a namespace and a ClusterQueue of its name.
type fixture struct {
	store  *cluster.Store
	policy v1alpha1.PolicySpec
	now    time.Time
	pods   int
}

func newFixture(nodes int) *fixture {
	f := &fixture{store: cluster.NewStore(), now: time.Now()}
	for _, versions := range mirror.Watched() {
		f.store.Cover(versions[0], cluster.Coverage{All: true})
	}
	f.store.Cover(kinds.For[corev1.ConfigMap](), cluster.Coverage{All: true})
	for i := range nodes {
		f.store.Put(newNode(fmt.Sprint("node-", i)))
	}
	f.store.Put(&kueue.ResourceFlavor{ObjectMeta: metav1.ObjectMeta{Name: "gpus"}})
	f.store.Put(&kueue.AdmissionCheck{
		ObjectMeta: metav1.ObjectMeta{Name: "willrun"},
		Spec:       kueue.AdmissionCheckSpec{ControllerName: kueuequota.ControllerName},
	})
	quota := []kueue.ResourceQuota{{Name: gpu, NominalQuota: resource.MustParse("100000")}}
	for team, cohort := range map[string]kueue.CohortReference{"a": "shared", "b": "shared", "c": ""} {
		f.store.Put(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: team}})
		f.store.Put(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: team, Name: "default"}})
		f.store.Put(&kueue.LocalQueue{
			ObjectMeta: metav1.ObjectMeta{Namespace: team, Name: "q"},
			Spec:       kueue.LocalQueueSpec{ClusterQueue: kueue.ClusterQueueReference(team)},
		})
		f.store.Put(&kueue.ClusterQueue{ObjectMeta: metav1.ObjectMeta{Name: team}, Spec: kueue.ClusterQueueSpec{
			CohortName: cohort, NamespaceSelector: &metav1.LabelSelector{},
			ResourceGroups: []kueue.ResourceGroup{{
				CoveredResources: []corev1.ResourceName{gpu},
				Flavors:          []kueue.FlavorQuotas{{Name: "gpus", Resources: quota}},
			}},
		}})
	}
	return f
}

func newNode(name string) *corev1.Node {
	size := corev1.ResourceList{
		gpu: resource.MustParse("8"), "cpu": resource.MustParse("64"), "memory": resource.MustParse("512Gi"),
	}
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}},
		Status:     corev1.NodeStatus{Capacity: size, Allocatable: size},
	}
}

func podSpec(gpus int64) corev1.PodSpec {
	size := corev1.ResourceList{
		gpu:   *resource.NewQuantity(gpus, resource.DecimalSI),
		"cpu": resource.MustParse("1"), "memory": resource.MustParse("8Gi"),
	}
	return corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{
		Name: "main", Image: "example.com/train:1", Resources: corev1.ResourceRequirements{
			Requests: size, Limits: size,
		},
	}}}
}

// occupy runs a pod of an owner's kind on a node.
func (f *fixture) occupy(node int, gpus int64, ownerKind string) *corev1.Pod {
	f.pods++
	pod := &corev1.Pod{Spec: podSpec(gpus), ObjectMeta: metav1.ObjectMeta{
		Namespace: "other", Name: fmt.Sprint("pod-", f.pods),
		OwnerReferences: []metav1.OwnerReference{{Kind: ownerKind, Name: "owner"}},
	}}
	pod.Spec.NodeName = fmt.Sprint("node-", node)
	f.store.Put(pod)
	return pod
}

// submit stores the Workload of a Job that got its quota now. With several pods it is a gang.
func (f *fixture) submit(team, name string, pods int32, gpus int64, edits ...func(*kueue.Workload)) {
	now := metav1.NewTime(f.now)
	w := &kueue.Workload{ObjectMeta: metav1.ObjectMeta{
		Namespace: team, Name: name, UID: types.UID(team + name), CreationTimestamp: now,
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: name, UID: "job"}},
		Annotations:     map[string]string{"willrun.dev/gang": "true"},
	}}
	w.Spec.QueueName = "q"
	w.Spec.PodSets = []kueue.PodSet{{Name: "main", Count: pods, Template: corev1.PodTemplateSpec{Spec: podSpec(gpus)}}}
	w.Status = kueue.WorkloadStatus{
		Conditions: []metav1.Condition{
			{Type: kueue.WorkloadQuotaReserved, Status: metav1.ConditionTrue, LastTransitionTime: now},
		},
		AdmissionChecks: []kueue.AdmissionCheckState{{Name: "willrun", State: kueue.CheckStatePending}},
		Admission: &kueue.Admission{
			ClusterQueue: kueue.ClusterQueueReference(team),
			PodSetAssignments: []kueue.PodSetAssignment{{
				Name: "main", Count: &pods, Flavors: map[corev1.ResourceName]kueue.ResourceFlavorReference{gpu: "gpus"},
			}},
		},
	}
	for _, edit := range edits {
		edit(w)
	}
	f.store.Put(w)
}

// admitted is an edit for a Workload that Kueue admitted now, after our Ready.
func (f *fixture) admitted(w *kueue.Workload) {
	w.Status.AdmissionChecks[0].State = kueue.CheckStateReady
	w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{
		Type: kueue.WorkloadAdmitted, Status: metav1.ConditionTrue, LastTransitionTime: metav1.NewTime(f.now),
	})
}

// addPods stores a Workload's pods, one for each node name. With "" the scheduler has found none.
func (f *fixture) addPods(team, name string, gpus int64, nodes ...string) {
	for i, node := range nodes {
		pod := &corev1.Pod{Spec: podSpec(gpus), ObjectMeta: metav1.ObjectMeta{
			Namespace: team, Name: fmt.Sprint(name, "-", i), CreationTimestamp: metav1.NewTime(f.now),
			Labels:      map[string]string{workload.PodSetLabel: "main"},
			Annotations: map[string]string{kueue.WorkloadAnnotation: name},
		}}
		pod.Spec.NodeName = node
		pod.Status.Conditions = []corev1.PodCondition{
			{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable},
		}
		f.store.Put(pod)
	}
}

// state is new each time, as the mirror's is after any change.
func (f *fixture) state() *mirror.State {
	f.store.Put(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "other"}})
	return &mirror.State{View: f.store.View(), Policy: &f.policy}
}
