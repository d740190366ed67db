package kubernetes

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// checkFileSources checks the volumes whose files the kubelet writes.
func checkFileSources(at fieldRef, source *corev1.VolumeSource) {
	if secret := source.Secret; secret != nil {
		at := at.child("secret")
		at.child("secretName").require(secret.SecretName)
		checkFileMode(at.child("defaultMode"), secret.DefaultMode)
		checkKeyFiles(at, secret.Items, nil)
	}
	if configMap := source.ConfigMap; configMap != nil {
		at := at.child("configMap")
		at.child("name").require(configMap.Name)
		checkFileMode(at.child("defaultMode"), configMap.DefaultMode)
		checkKeyFiles(at, configMap.Items, nil)
	}
	if downward := source.DownwardAPI; downward != nil {
		at := at.child("downwardAPI")
		checkFileMode(at.child("defaultMode"), downward.DefaultMode)
		checkDownwardFiles(at, downward.Items, nil)
	}
	if projected := source.Projected; projected != nil {
		at := at.child("projected")
		checkFileMode(at.child("defaultMode"), projected.DefaultMode)
		files := sets.Set[string]{}
		for i := range projected.Sources {
			checkProjection(at.item("sources", i), &projected.Sources[i], files)
		}
	}
	if git := source.GitRepo; git != nil {
		at := at.child("gitRepo")
		at.child("repository").require(git.Repository)
		at.child("directory").descending(git.Directory)
	}
}

// checkProjection leaves trust bundles and certificates alone: a server without their feature gates drops them.
// Mirrors validateProjectionSources.
func checkProjection(at fieldRef, source *corev1.VolumeProjection, files sets.Set[string]) {
	atMostOne(at, option{"secret", source.Secret != nil}, option{"configMap", source.ConfigMap != nil},
		option{"downwardAPI", source.DownwardAPI != nil}, option{"serviceAccountToken", source.ServiceAccountToken != nil})
	if secret := source.Secret; secret != nil {
		at := at.child("secret")
		at.child("name").require(secret.Name)
		checkKeyFiles(at, secret.Items, files)
	}
	if configMap := source.ConfigMap; configMap != nil {
		at := at.child("configMap")
		at.child("name").require(configMap.Name)
		checkKeyFiles(at, configMap.Items, files)
	}
	if source.DownwardAPI != nil {
		checkDownwardFiles(at.child("downwardAPI"), source.DownwardAPI.Items, files)
	}
	if token := source.ServiceAccountToken; token != nil {
		at := at.child("serviceAccountToken")
		between(at.child("expirationSeconds"), token.ExpirationSeconds, 600, 1<<32)
		checkFile(at, token.Path, nil, nil)
	}
}

// Mirrors validateKeyToPath.
func checkKeyFiles(at fieldRef, items []corev1.KeyToPath, files sets.Set[string]) {
	for i, item := range items {
		at := at.item("items", i)
		at.child("key").require(item.Key)
		checkFile(at, item.Path, item.Mode, files)
	}
}

// Mirrors validateDownwardAPIVolumeFile.
func checkDownwardFiles(at fieldRef, items []corev1.DownwardAPIVolumeFile, files sets.Set[string]) {
	for i, item := range items {
		at := at.item("items", i)
		checkFile(at, item.Path, item.Mode, files)
		exactlyOne(at, option{"fieldRef", item.FieldRef != nil}, option{"resourceFieldRef", item.ResourceFieldRef != nil})
		if item.FieldRef != nil {
			checkObjectFieldSelector(at.child("fieldRef"), item.FieldRef,
				"metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations")
		}
		if ref := item.ResourceFieldRef; ref != nil {
			at.child("resourceFieldRef.containerName").require(ref.ContainerName)
			checkResourceFieldSelector(at.child("resourceFieldRef"), ref)
		}
	}
}

// checkFile checks one file of a volume. Paths must differ only where there is a set of files to compare with.
// Mirrors ValidateLocalNonReservedPath.
func checkFile(at fieldRef, path string, mode *int32, files sets.Set[string]) {
	checkFileMode(at.child("mode"), mode)
	at = at.child("path")
	if at.require(path) && at.descending(path) && strings.HasPrefix(path, "..") {
		at.refuse("is %.80q, and cannot start with '..'", path)
	}
	if files != nil {
		unique(at, files, path)
	}
}

func checkFileMode(at fieldRef, mode *int32) {
	if mode == nil || *mode >= 0 && *mode <= 0o777 {
		return
	}
	finding := at.refuse("is %d, and must be from 0 to 0777 in octal, which is 511", *mode)
	if meant, err := strconv.ParseUint(strconv.Itoa(int(*mode)), 8, 9); err == nil {
		finding.Helpf("write 0%d in YAML, or %d", *mode, meant).Repair(at.editTo(strconv.FormatUint(meant, 10))...)
	}
}
