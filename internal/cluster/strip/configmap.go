package strip

import (
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/coscheduling"
	"github.com/willrun/willrun/internal/apis/hami"
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/fieldmask"
	"github.com/willrun/willrun/internal/lazyregexp"
)

// Settings are a ConfigMap in which a scheduler or an autoscaler shows how it works.
type Settings struct {
	// Namespace and Name are the usual ones.
	Namespace, Name string
	// suffix, if set, is all that stays of the name when a Helm release is called otherwise.
	suffix string
	// fields has, for each key whose value is YAML, the paths to keep. The rest can hold a credential:
	// Volcano's has the password of a metrics store, and Kueue's the commands that log in to other clusters.
	fields map[string]string
}

const schedulerConfiguration = `
	apiVersion kind profiles.schedulerName profiles.plugins extenders.filterVerb extenders.managedResources`

// KnownSettings are the only ConfigMaps whose values are kept.
var KnownSettings = []Settings{
	{Namespace: metav1.NamespaceSystem, Name: cluster.AutoscalerStatus, fields: map[string]string{"status": `
		# time autoscalerStatus clusterWide.health.status clusterWide.scaleUp.status nodeGroups.name
		nodeGroups.health.status nodeGroups.scaleUp.status nodeGroups.scaleUp.backoffInfo.errorCode`}},
	{Namespace: "kueue-system", Name: cluster.KueueConfig, fields: map[string]string{
		cluster.KueueConfigKey: `
		apiVersion kind manageJobsWithoutQueueName managedJobsNamespaceSelector waitForPodsReady integrations
		fairSharing admissionFairSharing resources featureGates`}},
	{Namespace: volcano.ConfigNamespace, Name: volcano.ConfigName, suffix: volcano.ConfigSuffix,
		fields: map[string]string{volcano.ConfigKey: `
		actions tiers.# tiers.plugins.name configurations.# configurations.name`}},
	{Namespace: coscheduling.ConfigNamespace, Name: coscheduling.ConfigName,
		fields: map[string]string{coscheduling.ConfigKey: schedulerConfiguration}},
	{Namespace: metav1.NamespaceSystem, Name: "hami-scheduler-newversion",
		fields: map[string]string{"config.yaml": schedulerConfiguration}},
	{Namespace: metav1.NamespaceSystem, Name: hami.ConfigName, fields: map[string]string{hami.ConfigKey: `
		nvidia.# nvidia.resourceCountName nvidia.resourceMemoryName nvidia.resourceMemoryPercentageName
		nvidia.resourceCoreName nvidia.resourcePriorityName nvidia.runtimeClassName`}},
	{Namespace: "kserve", Name: "inferenceservice-config",
		fields: map[string]string{"deploy": "defaultDeploymentMode", "inferenceService": "resource"}},
}

// plainValue is a switch, or a count or quantity too short to be a credential.
var plainValue = lazyregexp.New(`^(true|false|\d{1,3}|\d{1,6}(\.\d{1,3})?(m|[kMGT]|[KMGT]i))$`)

// ConfigMapValues empties a ConfigMap's values, except the settings that KnownSettings names and the plain values
// of an admission policy's parameters. It reports whether the ConfigMap is one of KnownSettings.
func ConfigMapValues(configMap *corev1.ConfigMap) bool {
	kept, known := map[string]string{}, false
	for _, settings := range KnownSettings {
		renamed := settings.suffix != "" && strings.HasSuffix(configMap.Name, settings.suffix)
		for key, fields := range settings.fields {
			text, hasKey := configMap.Data[key]
			known = known || configMap.Name == settings.Name || renamed && hasKey
			if hasKey && (configMap.Name == settings.Name || renamed) {
				kept[key] = filterYAML(text, fields)
			}
		}
	}
	for key, text := range configMap.Data {
		if configMap.Annotations[cluster.ParameterAnnotation] != "" && plainValue().MatchString(text) {
			kept[key] = text
		}
	}
	cluster.KeepKeysOnly(configMap)
	for key, text := range kept {
		configMap.Data[key] = text
	}
	return known
}

// filterYAML returns "" for text that has none of the fields, or is no YAML.
func filterYAML(text, fields string) string {
	var document map[string]any
	if yaml.Unmarshal([]byte(text), &document) != nil {
		return ""
	}
	kept := fieldmask.Parse(fields).Filter(document)
	if kept == nil {
		return ""
	}
	data, _ := yaml.Marshal(kept) // What was decoded from YAML encodes.
	return string(data)
}
