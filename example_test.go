package willrun_test

import (
	"fmt"
	"log"
	"os"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun"
)

func ExampleChecker_Check() {
	cluster, err := willrun.ReadCluster("examples/cluster.yaml")
	if err != nil {
		log.Fatal(err)
	}
	manifest, err := os.ReadFile("examples/too-large.yaml")
	if err != nil {
		log.Fatal(err)
	}
	results, err := willrun.Checker{Cluster: cluster}.Check(manifest)
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Println(result.Name, result.Verdict)
		for _, finding := range result.Findings {
			fmt.Println(finding.Line, finding.Message)
		}
	}
	// Output:
	// too-large never
	// 18 the pod asks for 16 nvidia.com/gpu, and the largest node has 8
}

func gpuJob(gpus string) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: "train", Namespace: "ml"},
		Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever,
			Containers: []corev1.Container{{
				Name: "trainer", Image: "trainer:1.4",
				Resources: corev1.ResourceRequirements{Limits: corev1.ResourceList{"nvidia.com/gpu": resource.MustParse(gpus)}},
			}},
		}}},
	}
}

// A validating webhook returns the warnings, and apierrors.NewInvalid of the errors if there are any.
func ExampleChecker_CheckCreate() {
	cluster, err := willrun.NewCluster(&corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: "l4-1"},
		Status:     corev1.NodeStatus{Allocatable: corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("1")}},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := willrun.Checker{Cluster: cluster}.CheckCreate(gpuJob("2"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, "with", len(result.Warnings()), "warning")
	fmt.Println(result.ErrorList().ToAggregate())
	// Output:
	// never with 1 warning
	// spec.template.spec.containers[0].resources.limits[nvidia.com/gpu]: Forbidden: the pod asks for 2 nvidia.com/gpu, and the largest node has 1; use 2 pods of 1 GPU [no-node-large-enough]
}

func ExampleChecker_CheckUpdate() {
	stored, changed := gpuJob("1"), gpuJob("1")
	changed.Spec.Template.Spec.Containers[0].Image = "trainer:1.5"
	result, err := willrun.Checker{}.CheckUpdate(stored, changed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	// Output: invalid
}
