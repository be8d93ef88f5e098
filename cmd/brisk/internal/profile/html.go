package profile

import (
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// HTML returns the report as one page that needs no other file. The title names the profile.
func (r *Report) HTML(title string) (string, error) {
	page, err := template.New("page").Funcs(template.FuncMap{
		"short":     shortName,
		"shortFile": shortFile,
		"credit":    credit,
		"modules":   Format.shownModules,
		"handlers":  func() []Handler { return first(r.Handlers, maxRows) },
		"sites":     func() []Site { return first(r.Sites, maxRows) },
		"parts":     func(parts []Part) []Part { return first(parts, maxSubrows) },
		"moreRows":  func(n int) int { return max(n-maxRows, 0) },
		"moreParts": func(parts []Part) int { return max(len(parts)-maxSubrows, 0) },
	}).Parse(pageHTML)
	if err != nil {
		return "", err
	}
	// A browser hashes the text with its line ends made LF, whatever a checkout has made them.
	style, script := strings.ReplaceAll(pageCSS, "\r\n", "\n"), strings.ReplaceAll(pageJS, "\r\n", "\n")
	var out strings.Builder
	err = page.Execute(&out, struct {
		*Report
		Words         wording
		Title, Policy string
		Style         template.CSS
		Script        template.JS
		Flame         *flame
	}{
		r, r.wording(), printable(title),
		fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s", hashSource(style), hashSource(script)),
		template.CSS(style), template.JS(script), r.flame(),
	})
	return out.String(), err
}

// shortFile keeps a file's name and its folder's.
func shortFile(file string) string {
	folder := file[:max(strings.LastIndexByte(file, '/'), 0)]
	return file[strings.LastIndexByte(folder, '/')+1:]
}

// hashSource names an inline script or style sheet in a content security policy.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
