package kubernetes

import (
	"encoding/json"
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var invalidConfigData = &rules.Rule{
	Name: "invalid-config-data", Severity: diag.Error,
	Doc: "A ConfigMap or Secret has a key that cannot be a file's name, holds more than 1 MiB, " +
		"or lacks what its type demands.",
	Example: "kind: ConfigMap\ndata:\n  configs/train.yaml: \"\"",
	Check: onObjects(func(at fieldRef, object kinds.Object) {
		switch object := object.(type) {
		case *corev1.ConfigMap:
			checkConfigMap(at, object)
		case *corev1.Secret:
			checkSecret(at, object)
		}
	}),
}

// Mirrors ValidateConfigMap.
func checkConfigMap(at fieldRef, configMap *corev1.ConfigMap) {
	checkDataKeys(at.child("data"), configMap.Data)
	checkDataKeys(at.child("binaryData"), configMap.BinaryData)
	checkDataSize(at, dataSize(configMap.Data)+dataSize(configMap.BinaryData))
	for key := range configMap.BinaryData {
		if _, twice := configMap.Data[key]; twice {
			at.child("binaryData").key(key).refuse("is in data too")
		}
	}
}

// Mirrors ValidateSecret.
func checkSecret(at fieldRef, secret *corev1.Secret) {
	checkDataKeys(at.child("data"), secret.Data)
	checkDataKeys(at.child("stringData"), secret.StringData)
	data := map[string][]byte{}
	maps.Copy(data, secret.Data)
	for key, value := range secret.StringData {
		data[key] = []byte(value)
	}
	checkDataSize(at, dataSize(data))
	if at.pass.Old != nil {
		// The stored Secret has the keys that the file leaves out.
		return
	}
	need := func(key string, met bool, what string) {
		if !met {
			at.child("type").report("a Secret of type %s needs %s in the key %s", secret.Type, what, key)
		}
	}
	has := func(key string) bool { _, ok := data[key]; return ok }
	isObject := func(key string) bool { return json.Unmarshal(data[key], new(map[string]json.RawMessage)) == nil }
	switch secret.Type {
	case corev1.SecretTypeTLS:
		need(corev1.TLSCertKey, has(corev1.TLSCertKey), "a certificate")
		need(corev1.TLSPrivateKeyKey, has(corev1.TLSPrivateKeyKey), "a private key")
	case corev1.SecretTypeDockerConfigJson:
		need(corev1.DockerConfigJsonKey, isObject(corev1.DockerConfigJsonKey), "a JSON object")
	case corev1.SecretTypeDockercfg:
		need(corev1.DockerConfigKey, isObject(corev1.DockerConfigKey), "a JSON object")
	case corev1.SecretTypeSSHAuth:
		need(corev1.SSHAuthPrivateKey, len(data[corev1.SSHAuthPrivateKey]) > 0, "a private key")
	case corev1.SecretTypeBasicAuth:
		need("username or password", has(corev1.BasicAuthUsernameKey) || has(corev1.BasicAuthPasswordKey), "a value")
	case corev1.SecretTypeServiceAccountToken:
		at.child("metadata.annotations").key(corev1.ServiceAccountNameKey).require(
			secret.Annotations[corev1.ServiceAccountNameKey])
	}
}

func checkDataKeys[V string | []byte](at fieldRef, data map[string]V) {
	for key := range data {
		if !dataKey.allows(key) {
			at.key(key).report("%.80q cannot be a key, as keys become the names of files", key).Helpf("use %s", dataKey.shape)
		}
	}
}

func dataSize[V string | []byte](data map[string]V) int {
	size := 0
	for _, value := range data {
		size += len(value)
	}
	return size
}

func checkDataSize(at fieldRef, size int) {
	if size > corev1.MaxSecretSize {
		at.child("data").refuse("holds %d bytes, and may hold %d", size, corev1.MaxSecretSize).
			Helpf("put large files in a volume or an image")
	}
}
