package operators

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/spark"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors validateName and validateSpec, github.com/kubeflow/spark-operator@v2.5.2 internal/webhook.
var invalidSpark = &rules.Rule{
	Name: "spark-invalid", Severity: diag.Error,
	Doc:     "The Spark operator refuses the SparkApplication, or spark-submit cannot read one of its sizes.",
	Example: "kind: SparkApplication\n...\nexecutor:\n  memory: 1.5g",
	Check: rules.For(func(p *rules.Pass, app *spark.Application) {
		checkLabelName(p, app.Name)
		eachSparkRole(app, func(role *spark.Role, at *field.Path) {
			if app.Spec.NodeSelector != nil && role.NodeSelector != nil {
				p.Report(at.Child("nodeSelector"), "the application has a nodeSelector, so its roles cannot have one").
					Helpf("give each role its own, and the application none")
			}
			if version := app.Spec.SparkVersion; role.Template != nil && strings.HasPrefix(version, "2.") {
				p.Report(at.Child("template"), "a pod template needs Spark 3.0 or later, and sparkVersion is %s", version)
			}
			checkJavaSize(p, at, "memory", role.Memory)
			checkJavaSize(p, at, "memoryOverhead", role.MemoryOverhead)
		})
	}),
}

func checkLabelName(p *rules.Pass, name string) {
	if name != "" && len(validation.IsDNS1035Label(name)) > 0 {
		p.Report(namePath, "the name of a %s must begin with a letter, and have up to 63 letters, digits and dashes",
			p.Kind.Kind)
	}
}

func checkJavaSize(p *rules.Pass, role *field.Path, name, text string) {
	if _, ok := spark.Mebibytes(text, 20); ok || text == "" {
		return
	}
	const help = "write a whole number with k, m, g or t: 1536m is 1.5Gi"
	if _, ok := spark.Mebibytes(strings.TrimSuffix(text, "i"), 20); ok {
		// The Spark that reads it is the one in the operator's image, whose version is not known.
		p.ReportAs(sparkSettingIgnored, role.Child(name), "%s is %q, and Spark 3 knows only Java's units", name, text).
			Helpf(help)
		return
	}
	p.Report(role.Child(name), "%s is %q, which Spark cannot read as a size", name, text).Helpf(help)
}

var sparkSettingIgnored = &rules.Rule{
	Name: "spark-setting-lost", Severity: diag.Warning,
	Doc: "The Spark operator accepts a setting that does not reach the pods: a GPU without a name, " +
		"a mount without a volume, or a size in Kubernetes' units.",
	Example: "kind: SparkApplication\n...\nexecutor:\n  gpu: {quantity: 1}",
	Check: rules.For(func(p *rules.Pass, app *spark.Application) {
		eachSparkRole(app, func(role *spark.Role, at *field.Path) {
			if gpu := role.GPU; gpu != nil && gpu.Name == "" && gpu.Quantity > 0 {
				p.Report(at.Child("gpu"), "the GPU has no name, so the pods get none").Helpf("add name: nvidia.com/gpu")
			}
			for i, mount := range role.VolumeMounts {
				if !slices.ContainsFunc(app.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name }) {
					p.Report(at.Child("volumeMounts").Index(i).Child("name"),
						"spec.volumes has no volume %q, so the operator leaves out the mount", mount.Name)
				}
			}
		})
	}),
}

func eachSparkRole(app *spark.Application, visit func(*spark.Role, *field.Path)) {
	visit(&app.Spec.Driver, specPath.Child("driver"))
	visit(&app.Spec.Executor, specPath.Child("executor"))
}
