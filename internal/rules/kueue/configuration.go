package kueue

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// Configuration is how a cluster's Kueue is set up: as its ConfigMap says, or else as the policy does.
// What neither sets is as Kueue ships.
type Configuration struct {
	v1alpha1.KueueSettings
	// FeatureGates are those that the ConfigMap sets.
	FeatureGates map[string]bool
	// Shown is set when the settings are the ConfigMap's.
	Shown bool
	// Unreadable says why a ConfigMap that the cluster may well have could not be read. Otherwise it is empty.
	Unreadable string
}

// ConfigurationOf returns the settings that hold in a context. Its lists are shared: do not change them.
func ConfigurationOf(ctx workload.Context) Configuration {
	var config Configuration
	if ctx.Cluster.HasCluster() && Installed(ctx.Cluster) != cluster.Absent {
		config = cluster.DerivedFromSetup(ctx.Cluster, readConfiguration)
	}
	if !config.Shown {
		config.KueueSettings = ctx.Policy.Kueue
	}
	return config
}

// ResourcesStated reports whether the ConfigMap or the policy says how requests become quota.
func (c *Configuration) ResourcesStated() bool {
	r := &c.Resources
	return c.Shown || r.QuotaCheckStrategy != "" ||
		len(r.ExcludeResourcePrefixes)+len(r.Transformations)+len(r.DeviceClassMappings) > 0
}

func readConfiguration(view *cluster.View) Configuration {
	view = view.Unrecorded()
	found, presence := view.ConfigMapsNamed(cluster.KueueConfig)
	if len(found) == 0 {
		// A file written by hand is taken at its word.
		coverage := view.Coverage(kinds.For[corev1.ConfigMap]())
		if presence == cluster.NotKnown && !coverage.Unstated && !coverage.Covers(usualNamespace) {
			return Configuration{Unreadable: "Kueue's ConfigMap " + cluster.KueueConfig + " was not read"}
		}
		return Configuration{}
	}
	configMap := cluster.InstalledAmong(found, usualNamespace, "kueue")
	if configMap == nil {
		return Configuration{Unreadable: "it is not known whether Kueue reads a ConfigMap " + cluster.KueueConfig +
			" outside " + usualNamespace}
	}
	var file configurationFile
	decoded := file.decode([]byte(configMap.Data[cluster.KueueConfigKey]))
	if !decoded || file.Kind != "Configuration" || cluster.IsRedacted(configMap) {
		return Configuration{Unreadable: "the settings in Kueue's ConfigMap " + cluster.KueueConfig + " are not known"}
	}
	return file.configuration(configMap.Namespace)
}

const usualNamespace = "kueue-system"

// configurationFile has the fields that bear on a verdict, of config.kueue.x-k8s.io/v1beta1 and v1beta2.
type configurationFile struct {
	metav1.TypeMeta `json:",inline"`

	ManageJobsWithoutQueueName   bool                  `json:"manageJobsWithoutQueueName"`
	ManagedJobsNamespaceSelector *metav1.LabelSelector `json:"managedJobsNamespaceSelector"`
	Integrations                 struct {
		Frameworks         []string `json:"frameworks"`
		ExternalFrameworks []string `json:"externalFrameworks"`
	} `json:"integrations"`
	FairSharing *struct {
		// Enable is only in v1beta1.
		Enable               bool     `json:"enable"`
		PreemptionStrategies []string `json:"preemptionStrategies"`
	} `json:"fairSharing"`
	Resources    v1alpha1.KueueResources `json:"resources"`
	FeatureGates map[string]bool         `json:"featureGates"`
}

// decode reports false also for a quantity that would take minutes to read.
func (f *configurationFile) decode(text []byte) bool {
	data, err := yaml.YAMLToJSON(text)
	return err == nil && yamldoc.UnmarshalJSON(data, f) == nil
}

// Mirrors SetDefaults_Configuration, sigs.k8s.io/kueue@v0.19.2 apis/config/v1beta2.
func (f *configurationFile) configuration(namespace string) Configuration {
	isV1beta1 := strings.HasSuffix(f.APIVersion, "/v1beta1")
	config := Configuration{Shown: true, FeatureGates: f.FeatureGates, KueueSettings: v1alpha1.KueueSettings{
		ManageJobsWithoutQueueName:   f.ManageJobsWithoutQueueName,
		ManagedJobsNamespaceSelector: f.ManagedJobsNamespaceSelector,
		Frameworks:                   f.Integrations.Frameworks,
		FairSharing:                  new(f.FairSharing != nil && (f.FairSharing.Enable || !isV1beta1)),
		Resources:                    f.Resources,
	}}
	if *config.FairSharing {
		config.PreemptionStrategies = f.FairSharing.PreemptionStrategies
	}
	if len(config.Frameworks) == 0 {
		config.Frameworks = []string{jobFramework}
	}
	for _, external := range f.Integrations.ExternalFrameworks {
		if kind, _ := schema.ParseKindArg(external); kind != nil {
			config.Frameworks = append(config.Frameworks, frameworkOf(kind.GroupKind()))
		}
	}
	// Releases that know only v1beta1 take a job that names its queue in any namespace.
	if config.ManagedJobsNamespaceSelector == nil && !isV1beta1 {
		config.ManagedJobsNamespaceSelector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{
			Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn,
			Values: []string{metav1.NamespaceSystem, namespace},
		}}}
	}
	return config
}
