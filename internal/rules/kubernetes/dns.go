package kubernetes

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidDNS = &rules.Rule{
	Name: "invalid-dns", Severity: diag.Error,
	Doc:       "The pod's host name, host aliases or DNS settings are malformed.",
	Example:   "dnsPolicy: None\ndnsConfig:\n  searches: [ml.svc.cluster.local]",
	CheckPods: onPods(checkDNS),
}

// Mirrors validatePodHostName, ValidateHostAliases and validateDNSPolicy.
func checkDNS(at fieldRef, pod *corev1.PodSpec) {
	// A StatefulSet overwrites both.
	if _, overwritten := at.pass.Object.(*appsv1.StatefulSet); !overwritten {
		at.child("hostname").optional(dnsLabel, pod.Hostname)
		at.child("subdomain").optional(dnsLabel, pod.Subdomain)
	}
	if name := pod.HostnameOverride; name != nil {
		at := at.child("hostnameOverride").since(sinceHostnameOverride)
		if at.named(dnsName, *name) && len(*name) > 64 {
			at.refuse("has %d characters, and can have at most 64", len(*name))
		}
		if pod.HostNetwork || ptr.Deref(pod.SetHostnameAsFQDN, false) {
			at.refuse("cannot be set with hostNetwork or setHostnameAsFQDN")
		}
	}
	for i, alias := range pod.HostAliases {
		at := at.item("hostAliases", i)
		checkIP(at.child("ip"), alias.IP)
		for i, name := range alias.Hostnames {
			at.item("hostnames", i).named(dnsName, name)
		}
	}
	emptyOr(at.child("dnsPolicy"), pod.DNSPolicy, "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None")
	if pod.DNSPolicy == corev1.DNSNone && (pod.DNSConfig == nil || len(pod.DNSConfig.Nameservers) == 0) {
		at.child("dnsConfig.nameservers").refuse("is required with dnsPolicy: None")
	}
	if pod.DNSConfig != nil {
		checkDNSConfig(at.child("dnsConfig"), pod.DNSConfig)
	}
}

// Mirrors validatePodDNSConfig.
func checkDNSConfig(at fieldRef, config *corev1.PodDNSConfig) {
	at.child("nameservers").atMost(len(config.Nameservers), 3)
	for i, address := range config.Nameservers {
		checkIP(at.item("nameservers", i), address)
	}
	at.child("searches").atMost(len(config.Searches), 32)
	if size := len(strings.Join(config.Searches, " ")); size > 2048 {
		at.child("searches").refuse("has %d characters in all, and can have at most 2048", size)
	}
	for i, domain := range config.Searches {
		if domain != "." {
			at.item("searches", i).named(searchDomain, strings.TrimSuffix(domain, "."))
		}
	}
	for i, option := range config.Options {
		at.item("options", i).child("name").require(option.Name)
	}
}

// Mirrors IsValidIPForLegacyField.
func checkIP(at fieldRef, address string) {
	switch {
	case !at.require(address) || len(validation.IsValidIPForLegacyField(nil, address, true, nil)) == 0:
	case len(validation.IsValidIPForLegacyField(nil, address, false, nil)) == 0:
		at.since(36).refuse("is %.80q, which programs read in different ways", address).
			Helpf("write a plain IPv4 address, without leading zeros")
	default:
		at.refuse("is %.80q, which is not an IP address", address)
	}
}
