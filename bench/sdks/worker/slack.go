package main

import (
	"github.com/slack-go/slack"
	"github.com/slack-go/slack/slackevents"
)

// Slack's blocks are unions, several levels deep. Each level reads a type's name, and then decodes
// the same bytes again. The client has a Decoder on the response's body.
var slackJobs = []job{
	{"slack/history", func(api *cannedAPI) step {
		client := slackClient(api)
		return calling(api, compact("slack/history"), func(int) (*slack.GetConversationHistoryResponse, error) {
			return client.GetConversationHistory(&slack.GetConversationHistoryParameters{ChannelID: "C0123456789"})
		})
	}},
	{"slack/open-view", func(api *cannedAPI) step {
		client := slackClient(api)
		views := decoded[slack.ModalViewRequest](compact("slack/modal"))
		return calling(api, compact("slack/opened"), func(i int) (*slack.ViewResponse, error) {
			return client.OpenView("trigger", views[i])
		})
	}},
	{"slack/parse-event", func(*cannedAPI) step {
		return decoding(compact("slack/event"), func(body []byte) (slackevents.EventsAPIEvent, error) {
			return slackevents.ParseEvent(body, slackevents.OptionNoVerifyToken())
		})
	}},
}

func slackClient(api *cannedAPI) *slack.Client {
	return slack.New("token", slack.OptionHTTPClient(api.client()), slack.OptionAPIURL(apiURL+"/"))
}
