package willrun_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

var seed = flag.Uint64("seed", rand.Uint64(), "seed of the benchmarks' inputs")

func largeCluster(b *testing.B) *willrun.Cluster {
	file, err := os.Create(filepath.Join(b.TempDir(), "cluster.json"))
	if err != nil {
		b.Fatal(err)
	}
	if err := errors.Join(synthetic.New(*seed).Cluster(file, 5000, 150_000, true), file.Close()); err != nil {
		b.Fatal(err)
	}
	cluster, err := willrun.ReadCluster(file.Name())
	if err != nil {
		b.Fatal(err)
	}
	return cluster
}

// BenchmarkLargeCluster judges 1,024 pods against 5,000 nodes and 150,000 pods that are already loaded.
func BenchmarkLargeCluster(b *testing.B) {
	checker := willrun.Checker{Cluster: largeCluster(b)}
	team := &metav1.LabelSelector{MatchLabels: map[string]string{"job-name": "train"}}
	for _, c := range []struct {
		name, gpus string
		change     func(*corev1.PodSpec)
	}{
		{"plain", "2", func(*corev1.PodSpec) {}},
		{"anti-affinity", "2", func(spec *corev1.PodSpec) {
			spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
					{TopologyKey: corev1.LabelHostname, LabelSelector: team},
				},
			}}
		}},
		{"spread", "2", func(spec *corev1.PodSpec) {
			spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
				{MaxSkew: 1, TopologyKey: corev1.LabelTopologyZone, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: team},
			}
		}},
		{"preemption", "8", func(spec *corev1.PodSpec) { spec.PriorityClassName = "system-cluster-critical" }},
		{"fewer-fit", "8", func(*corev1.PodSpec) {}},
	} {
		job := gpuJob(c.gpus)
		job.Spec.Parallelism = ptr.To[int32](1024)
		job.Spec.Template.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
		c.change(&job.Spec.Template.Spec)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if result, err := checker.CheckCreate(job); err != nil || result.Verdict != willrun.Runs {
					b.Fatal(result, err)
				}
			}
		})
	}
	b.Run("10000-manifests", func(b *testing.B) { checkManifests(b, checker, 10_000) })
}

func checkManifests(b *testing.B, checker willrun.Checker, count int) {
	g, data := synthetic.New(*seed), []byte(nil)
	for i := range count {
		data = append(data, "---\n"+g.Manifest(i)...)
	}
	for b.Loop() {
		if results, err := checker.Check(data); err != nil || len(results) != count || results[0].Verdict == willrun.Invalid {
			b.Fatal(len(results), err)
		}
	}
}

func BenchmarkNoCluster(b *testing.B) {
	b.Run("typed-job", func(b *testing.B) {
		for job := gpuJob("1"); b.Loop(); {
			if result, err := (willrun.Checker{}).CheckCreate(job); err != nil || result.Verdict != willrun.Valid {
				b.Fatal(result, err)
			}
		}
	})
	b.Run("1-manifest", func(b *testing.B) { checkManifests(b, willrun.Checker{}, 1) })
	b.Run("10000-manifests", func(b *testing.B) { checkManifests(b, willrun.Checker{}, 10_000) })
}
