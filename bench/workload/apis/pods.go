package apis

import (
	"fmt"
	"math/rand/v2"
	"strings"

	core "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func podList(r *rand.Rand) core.PodList {
	s := source{r}
	return core.PodList{
		TypeMeta: meta.TypeMeta{Kind: "PodList", APIVersion: "v1"},
		ListMeta: meta.ListMeta{ResourceVersion: fmt.Sprint(s.IntN(1e9))},
		Items:    several(s, 1, 4, pod),
	}
}

// pod is a running replica of a Deployment, with the defaults that a server fills in.
func pod(s source) core.Pod {
	app, hash, started := s.name(), s.hex(10), meta.NewTime(s.moment())
	containers := several(s, 1, 2, container)
	toleration := func(state string) core.Toleration {
		return core.Toleration{Key: "node.kubernetes.io/" + state, Operator: "Exists", Effect: "NoExecute", TolerationSeconds: new(int64(300))}
	}
	return core.Pod{
		ObjectMeta: meta.ObjectMeta{
			Name: app + "-" + hash + "-" + s.hex(5), GenerateName: app + "-" + hash + "-", Namespace: s.name(),
			UID: uid(s), ResourceVersion: fmt.Sprint(s.IntN(1e9)), CreationTimestamp: started,
			Labels:      map[string]string{"app.kubernetes.io/name": app, "pod-template-hash": hash, "team": s.name()},
			Annotations: map[string]string{"checksum/config": s.hex(64), "prometheus.io/scrape": "true"},
			OwnerReferences: []meta.OwnerReference{{
				APIVersion: "apps/v1", Kind: "ReplicaSet", Name: app + "-" + hash, UID: uid(s),
				Controller: new(true), BlockOwnerDeletion: new(true),
			}},
		},
		Spec: core.PodSpec{
			Volumes: []core.Volume{{Name: "config", VolumeSource: core.VolumeSource{ConfigMap: &core.ConfigMapVolumeSource{
				LocalObjectReference: core.LocalObjectReference{Name: app}, DefaultMode: new(int32(0o644)),
			}}}},
			Containers: containers, RestartPolicy: "Always", TerminationGracePeriodSeconds: new(int64(30)),
			DNSPolicy: "ClusterFirst", ServiceAccountName: app, NodeName: "node-" + s.hex(8),
			SecurityContext: &core.PodSecurityContext{}, SchedulerName: "default-scheduler",
			Tolerations: []core.Toleration{toleration("not-ready"), toleration("unreachable")},
			Priority:    new(int32(0)), EnableServiceLinks: new(true), PreemptionPolicy: new(core.PreemptLowerPriority),
		},
		Status: podStatus(s, containers, started),
	}
}

func container(s source) core.Container {
	name := s.name()
	amounts := func() core.ResourceList {
		return core.ResourceList{
			"cpu":    resource.MustParse(s.oneOf("100m", "250m", "1")),
			"memory": resource.MustParse(s.oneOf("128Mi", "512Mi", "2Gi")),
		}
	}
	c := core.Container{
		Name: name, Image: fmt.Sprintf("registry.example.com/%s:v1.%d.%d", name, s.IntN(40), s.IntN(9)),
		Args:  several(s, 0, 3, func(s source) string { return "--" + s.name() + "=" + s.name() }),
		Ports: []core.ContainerPort{{Name: "http", ContainerPort: 8000 + s.Int32N(999), Protocol: "TCP"}},
		Env: several(s, 0, 8, func(s source) core.EnvVar {
			return core.EnvVar{Name: strings.ToUpper(s.words(2, "_")), Value: s.name()}
		}),
		Resources:              core.ResourceRequirements{Limits: amounts(), Requests: amounts()},
		VolumeMounts:           []core.VolumeMount{{Name: "config", ReadOnly: true, MountPath: "/etc/" + name}},
		TerminationMessagePath: "/dev/termination-log", TerminationMessagePolicy: "File", ImagePullPolicy: "IfNotPresent",
	}
	if s.chance(2) {
		c.ReadinessProbe = &core.Probe{
			ProbeHandler:   core.ProbeHandler{HTTPGet: &core.HTTPGetAction{Path: "/ready", Port: intstr.FromString("http"), Scheme: "HTTP"}},
			TimeoutSeconds: 1, PeriodSeconds: 10, SuccessThreshold: 1, FailureThreshold: 3,
		}
	}
	return c
}

func podStatus(s source, containers []core.Container, started meta.Time) core.PodStatus {
	address := func() string { return fmt.Sprintf("10.%d.%d.%d", s.IntN(256), s.IntN(256), s.IntN(256)) }
	host, own := address(), address()
	status := core.PodStatus{
		Phase: "Running", HostIP: host, HostIPs: []core.HostIP{{IP: host}}, PodIP: own, PodIPs: []core.PodIP{{IP: own}},
		StartTime: &started, QOSClass: "Burstable",
	}
	for _, condition := range []core.PodConditionType{core.PodInitialized, core.PodReady, core.ContainersReady, core.PodScheduled} {
		status.Conditions = append(status.Conditions, core.PodCondition{Type: condition, Status: "True", LastTransitionTime: started})
	}
	for _, c := range containers {
		status.ContainerStatuses = append(status.ContainerStatuses, core.ContainerStatus{
			Name: c.Name, State: core.ContainerState{Running: &core.ContainerStateRunning{StartedAt: started}},
			Ready: true, RestartCount: s.Int32N(3), Image: c.Image, ImageID: c.Image + "@sha256:" + s.hex(64),
			ContainerID: "containerd://" + s.hex(64), Started: new(true),
		})
	}
	return status
}

func uid(s source) types.UID {
	return types.UID(strings.Join([]string{s.hex(8), s.hex(4), s.hex(4), s.hex(4), s.hex(12)}, "-"))
}
