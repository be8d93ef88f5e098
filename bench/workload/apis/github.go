package apis

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/brisk-go/brisk/bench/workload"
)

// GitHub returns responses in go-github's types, where nearly every field is an optional pointer,
// and times have an UnmarshalJSON method.
func GitHub() []workload.Workload {
	return []workload.Workload{
		workload.Generated("github-pull", func(r *rand.Rand) github.PullRequest { return *pullRequest(source{r}) }),
		workload.Generated("github-issues", func(r *rand.Rand) []*github.Issue { return several(source{r}, 1, 4, issue) }),
	}
}

const endpoint = "https://api.example.com/"

// linked sets each of v's URL fields to a path under base. Links are most of what GitHub sends.
func linked[T any](base string, v *T) *T {
	for field, value := range reflect.ValueOf(v).Elem().Fields() {
		if name, isLink := strings.CutSuffix(field.Name, "URL"); isLink && field.Type == reflect.TypeFor[*string]() {
			value.Set(reflect.ValueOf(new(strings.TrimSuffix(endpoint+base+"/"+strings.ToLower(name), "/"))))
		}
	}
	return v
}

func timestamp(s source) *github.Timestamp { return &github.Timestamp{Time: s.moment()} }

func markdown(s source) *string {
	line := func(s source) string {
		return fmt.Sprintf(s.oneOf("%s.", "%s.", "- [x] %s", "## %s", "`%s`", "> \"%s\""), s.words(2+s.IntN(12), " "))
	}
	return new(strings.Join(several(s, 1, 12, line), "\r\n"))
}

func user(s source) *github.User {
	login := s.name()
	return linked("users/"+login, &github.User{
		Login: &login, ID: new(s.Int64N(1e8)), NodeID: new("U_" + s.hex(10)), GravatarID: new(""),
		Type: new(s.oneOf("User", "User", "Bot")), SiteAdmin: new(false),
	})
}

func label(s source) *github.Label {
	name := s.name()
	return &github.Label{
		ID: s.Int64N(1e10), NodeID: "LA_" + s.hex(16), URL: endpoint + "labels/" + name, Name: name, Color: s.hex(6),
		Description: new(s.words(4, " ")), Default: s.chance(4),
	}
}

func repository(s source) *github.Repository {
	owner, name, stars := user(s), s.name(), s.IntN(1e4)
	fullName := owner.GetLogin() + "/" + name
	return linked("repos/"+fullName, &github.Repository{
		ID: new(s.Int64N(1e9)), NodeID: new("R_" + s.hex(10)), Owner: owner, Name: &name, FullName: &fullName,
		Description: new(s.words(3+s.IntN(9), " ")), DefaultBranch: new("main"), Language: new(s.oneOf("Go", "Rust", "TypeScript")),
		CreatedAt: timestamp(s), PushedAt: timestamp(s), UpdatedAt: timestamp(s),
		Fork: new(s.chance(2)), ForksCount: new(s.IntN(900)), OpenIssuesCount: new(s.IntN(300)),
		StargazersCount: &stars, WatchersCount: &stars, Size: new(s.IntN(1e6)), Topics: several(s, 0, 5, source.name),
		License:  linked("licenses/mit", &github.License{Key: new("mit"), Name: new("MIT License"), SPDXID: new("MIT")}),
		Archived: new(false), Disabled: new(false), Private: new(false), Visibility: new("public"),
		AllowForking: new(true), IsTemplate: new(false), HasIssues: new(true), HasWiki: new(s.chance(2)),
		HasPages: new(s.chance(4)), HasProjects: new(s.chance(2)), HasDiscussions: new(s.chance(3)),
	})
}

func branch(s source) *github.PullRequestBranch {
	repo, ref := repository(s), s.name()
	return &github.PullRequestBranch{
		Label: new(repo.Owner.GetLogin() + ":" + ref), Ref: &ref, SHA: new(s.hex(40)), Repo: repo, User: repo.Owner,
	}
}

func pullRequest(s source) *github.PullRequest {
	base, number := branch(s), s.IntN(1e4)
	pull := &github.PullRequest{
		ID: new(s.Int64N(1e10)), NodeID: new("PR_" + s.hex(16)), Number: &number, State: new("open"), Locked: new(false),
		Title: new(s.words(3+s.IntN(6), " ")), Body: markdown(s), CreatedAt: timestamp(s), UpdatedAt: timestamp(s),
		User: user(s), Labels: several(s, 0, 3, label), RequestedReviewers: several(s, 0, 2, user),
		Draft: new(s.chance(5)), Merged: new(s.chance(2)), MergeableState: new(s.oneOf("clean", "blocked", "unknown")),
		Comments: new(s.IntN(20)), Commits: new(1 + s.IntN(9)), Additions: new(s.IntN(900)), Deletions: new(s.IntN(300)),
		ChangedFiles: new(1 + s.IntN(30)), Head: branch(s), Base: base,
	}
	if *pull.Merged {
		pull.State, pull.MergedBy, pull.MergeCommitSHA = new("closed"), user(s), new(s.hex(40))
		pull.MergedAt, pull.ClosedAt = timestamp(s), timestamp(s)
	}
	return linked(fmt.Sprint("repos/", base.Repo.GetFullName(), "/pulls/", number), pull)
}

func issue(s source) *github.Issue {
	number, likes := s.IntN(1e4), s.IntN(12)
	path := fmt.Sprint("repos/", s.words(2, "/"), "/issues/", number)
	v := &github.Issue{
		ID: new(s.Int64N(1e10)), NodeID: new("I_" + s.hex(16)), Number: &number, State: new("open"), Locked: new(false),
		Title: new(s.words(3+s.IntN(6), " ")), Body: markdown(s), CreatedAt: timestamp(s), UpdatedAt: timestamp(s),
		User: user(s), Labels: several(s, 0, 3, label), Assignees: several(s, 0, 1, user), Comments: new(s.IntN(20)),
		Reactions: linked(path+"/reactions", &github.Reactions{
			TotalCount: &likes, PlusOne: &likes, MinusOne: new(0), Laugh: new(0), Confused: new(0),
			Heart: new(0), Hooray: new(0), Rocket: new(0), Eyes: new(0),
		}),
	}
	if s.chance(3) {
		v.State, v.StateReason, v.ClosedAt = new("closed"), new("completed"), timestamp(s)
	}
	return linked(path, v)
}
